-- How a waiting purchase stands, packed for store/queue/Places.java: how many are ahead plus one (0 before the draw),
-- what is left of its scarcest item, 1 if only a refund or a restock can help, and the seconds for which no turn
-- will start.
local sale, carts = require('lib/sale'), require('lib/items').carts
local draw, places = require('lib/queue/draw'), require('lib/queue/places')

local LONG_WAIT = 3600

local function idleSeconds()
  local state = sale.state()
  if state == 'sale-not-open' then return math.min(LONG_WAIT, math.ceil((sale.rules.opensAt - now) / 1000)) end
  return state == 'open' and 0 or LONG_WAIT
end

return function(purchase)
  local ahead, left, soldOut = 0, math.huge, 0
  for _, take in ipairs(carts[purchase.cart].takes) do
    local item = take.item
    if draw.isDone() then ahead = math.max(ahead, 1 + places.countAhead(item, purchase)) end
    left = math.min(left, item.available + item.held)
    if take.quantity > item.available + item.held then soldOut = 1 end
  end
  return struct.pack('>I6I6BI2', ahead, left, soldOut, idleSeconds())
end
