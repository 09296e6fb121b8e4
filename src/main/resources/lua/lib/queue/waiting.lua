-- Joining the queue, changing a waiting cart, and leaving. The caller then stores the purchase.
local places, line = require('lib/queue/places'), require('lib/queue/line')

local GENERATION = places.GENERATION_LENGTH
local waiting = {}

-- Counts a purchase's carts in (sign 1) or out (-1) of their items' demand.
local function want(wish, sign)
  local first = wish.choices and wish.choices[1] or wish
  for i = 1, #first do first[i].item.wanted = first[i].item.wanted + sign * first[i].taken end
  for i = 1, #wish do wish[i].item.waiters = wish[i].item.waiters + sign end
end

local function linesOf(tx, wish)
  local names, lines = places.namesOf(wish), {}
  for i, name in ipairs(names) do
    lines[i] = line.of(tx, tx.queue.generation .. name)
    lines[i].cart = names.carts[name]
  end
  tx.queue.linesOf[wish] = lines
  return lines
end

local function stand(tx, wish, id, round, number)
  local queue, order = tx.queue, struct.pack(line.ORDER, round, number)
  local lines = queue.linesOf[wish] or linesOf(tx, wish)
  for i = 1, #lines do
    local l = lines[i]
    line.add(tx, l, l.prefix .. order .. id)
    if l.cart then
      -- The earliest newcomer to a lane may be its new head. lib/queue/offers looks into that.
      local least = queue.entered[l]
      if not least or round < least.round or round == least.round and number < least.number then
        queue.entered[l] = { round = round, number = number }
      end
    end
  end
  want(wish, 1)
  tx.work = tx.work + #lines
  return queue.generation .. order
end

local function standLast(tx, wish, id, lot)
  local counts = tx.counts
  if counts.drawnAt == 0 then return stand(tx, wish, id, 2 * counts.draw - 1, lot) end
  return stand(tx, wish, id, 2 * counts.draw, tx.seq + 1)
end

-- Answers the place, and the outlook as lib/queue/outlook does. A newcomer is last, so nobody needs counting.
function waiting.join(tx, wish, id, lot)
  local cart, left, isSoldOut = places.shownCart(wish)
  local ahead = -1
  for i = 1, tx.counts.drawnAt > 0 and #cart or 0 do ahead = math.max(ahead, cart[i].item.waiters) end
  return standLast(tx, wish, id, lot), ahead, left, isSoldOut
end

-- Whether a place is in a draw that has not yet happened.
function waiting.awaitsDraw(tx, place)
  return tx.counts.drawnAt == 0 and struct.unpack('>I2', place, GENERATION + 1) == 2 * tx.counts.draw - 1
end

function waiting.stepOut(tx, purchase, wish)
  local names, place = places.namesOf(wish), purchase.place
  local generation, order = string.sub(place, 1, GENERATION), string.sub(place, GENERATION + 1)
  for i = 1, #names do line.remove(tx, generation .. names[i] .. order .. purchase.id) end
  want(wish, -1)
  tx.work, tx.moves = tx.work + #names, tx.moves + 1
end

-- One that leaves before its draw is never shown a lot.
function waiting.leave(tx, purchase)
  waiting.stepOut(tx, purchase, require('lib/carts').of(tx, purchase.carts))
  if waiting.awaitsDraw(tx, purchase.place) then
    purchase.extra = purchase.extra .. require('lib/format/fields').of('undrawn', true)
  end
end

function waiting.change(tx, purchase, new, rejoins, lot)
  waiting.stepOut(tx, purchase, require('lib/carts').of(tx, purchase.carts))
  local round, number = struct.unpack(line.ORDER, purchase.place, GENERATION + 1)
  purchase.place = rejoins and standLast(tx, new, purchase.id, lot) or stand(tx, new, purchase.id, round, number)
end

function waiting.isWaiting(tx, buyer)
  local ids = require('lib/owners').split(tx.owners.values[buyer])
  local latestJoin = ids ~= '' and require('lib/ledger').find(tx, string.sub(ids, 1, 16))
  return latestJoin and latestJoin.status == require('lib/format/status').WAITING
end

return waiting
