-- Where waiting purchases stand. A member of these lines ends with the purchase's id.
--
-- Each distinct cart has a *lane*, and a purchase stands in the lane of each of its carts. Turns go by lanes alone.
-- To count who is ahead, each item also has a *tail*: those who wait for it and are not in the lane of its plain cart,
-- which is one unit of that item and nothing else. So the commonest purchase costs one member.
--
-- A record's `place` is the queue's generation, which begins each of its members, and its order.
-- Draw number n has the round 2n - 1, in which the number is the lot. Those who join after it have the round 2n, and
-- their number is the seq of their event.
local carts = require('lib/carts')

local places = { GENERATION_LENGTH = 3, LANE = 'a' }

-- These two names follow the generation in a member.
function places.laneName(cartBytes) return struct.pack('>c1I2', places.LANE, #cartBytes) .. cartBytes end

function places.tailName(item) return struct.pack('>c1I2', 'b', item.position) end

function places.plainLaneName(item) return places.laneName(struct.pack(carts.LINE, item.position, 1, 1)) end

-- The names of the lines in which a purchase with these carts stands. `carts` maps those that are lanes to their
-- carts, and `isPlain` has the items in whose plain lanes it stands.
function places.namesOf(wish)
  if wish.names then return wish.names end
  local names = { carts = {}, isPlain = {} }
  for _, cart in ipairs(wish.choices or { wish }) do
    local name = places.laneName(cart.bytes)
    if not names.carts[name] then names.carts[name], names[#names + 1] = cart, name end
    if #cart == 1 and cart[1].taken == 1 then names.isPlain[cart[1].item] = true end
  end
  for _, line in ipairs(wish) do
    if not names.isPlain[line.item] then names[#names + 1] = places.tailName(line.item) end
  end
  wish.names = names
  return names
end

-- The cart whose outlook a purchase is shown: its first that is not sold out, or else its first. Answers that cart,
-- what is left of its scarcest item, and 1 if it is sold out.
function places.shownCart(wish)
  local choices, firstLeft = wish.choices, nil
  for choice = 1, choices and #choices or 1 do
    local cart, left, isSoldOut = choices and choices[choice] or wish, math.huge, false
    for i = 1, #cart do
      local item = cart[i].item
      local units = item.available + item.held
      if units < left then left = units end
      isSoldOut = isSoldOut or cart[i].taken > units
    end
    if not isSoldOut then return cart, left, 0 end
    firstLeft = firstLeft or left
  end
  return choices and choices[1] or wish, firstLeft, 1
end

return places
