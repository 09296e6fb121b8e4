-- How a waiting purchase stands. It counts what Redis has stored, so a call that changes the queue must commit first.
local key, places = require('lib/keys').lanes, require('lib/queue/places')

local outlook = {}

-- For each item of the cart that is shown: the line in which the purchase stands, that line's rank in the whole set,
-- and the item's other line unless that is empty.
local function viewOf(tx, wish)
  local cart, left, isSoldOut = places.shownCart(wish)
  local view, isPlain = { left = left, isSoldOut = isSoldOut }, places.namesOf(wish).isPlain
  local generation = struct.pack('>I3', tx.counts.generation)
  for i, line in ipairs(cart) do
    local own, other = generation .. places.plainLaneName(line.item), generation .. places.tailName(line.item)
    if not isPlain[line.item] then own, other = other, own end
    view[i] = { own = own, other = other }
  end
  wish.view = view
  return view
end

local function survey(tx, lines)
  tx.surveys = tx.surveys or {}
  local known = tx.surveys[lines.own] or { start = redis.call('ZLEXCOUNT', key, '-', '(' .. lines.own),
    hasOthers = redis.call('ZLEXCOUNT', key, '[' .. lines.other, '(' .. lines.other .. '\255') > 0 }
  tx.surveys[lines.own], lines.start, lines.hasOthers = known, known.start, known.hasOthers
end

-- Takes a record. Answers how many are ahead (-1 before its draw, -2 if the queue has ended), what is left of its
-- scarcest item, and 1 if only a refund or a restock can help.
function outlook.of(tx, id, bytes)
  local cartBytes, generation, round, orderEnd = struct.unpack('>I2c0xI3I2', bytes, 20)
  local counts, wish = tx.counts, require('lib/carts').of(tx, cartBytes)
  local view = wish.view or viewOf(tx, wish)
  if generation ~= counts.generation or now >= tx.terms.endsAt then return -2, 0, 0 end
  if counts.drawnAt == 0 and round == 2 * counts.draw - 1 then return -1, view.left, view.isSoldOut end

  local order, most = string.sub(bytes, orderEnd - 2, orderEnd + 5), 0
  for i = 1, #view do
    local lines = view[i]
    if not lines.start then survey(tx, lines) end
    local ahead = redis.call('ZRANK', key, lines.own .. order .. id) - lines.start
    if lines.hasOthers then
      ahead = ahead + redis.call('ZLEXCOUNT', key, '[' .. lines.other, '(' .. lines.other .. order .. id)
    end
    if ahead > most then most = ahead end
  end
  tx.work = tx.work + 2 * #view
  return most, view.left, view.isSoldOut
end

return outlook
