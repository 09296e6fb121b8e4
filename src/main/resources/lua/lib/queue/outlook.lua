-- How a waiting purchase stands, packed for store/format/PurchaseCodec.java: how many are ahead plus one (0 before
-- the draw), what is left of its scarcest item, 1 if only a refund or a restock can help, and the seconds for which
-- no turn will start.
local sale, carts = require('lib/sale'), require('lib/items').carts
local draw, places = require('lib/queue/draw'), require('lib/queue/places')

local LONG_WAIT = 3600

local state, idleSeconds = sale.state(), LONG_WAIT
if state == 'open' then idleSeconds = 0 end
if state == 'sale-not-open' then idleSeconds = math.min(LONG_WAIT, math.ceil((sale.rules.opensAt - now) / 1000)) end

local outlook = {}

local function packed(ahead, left, soldOut)
  return struct.pack('>I6I6BI2', ahead and ahead + 1 or 0, left, soldOut and 1 or 0, idleSeconds)
end

function outlook.at(cart, rank)
  local ahead, left, soldOut = draw.isDone() and 0, math.huge, false
  for _, take in ipairs(cart.takes) do
    local item = take.item
    ahead = ahead and math.max(ahead, places.countAhead(item, rank))
    left, soldOut = math.min(left, item.available + item.held), soldOut or take.quantity > item.available + item.held
  end
  return packed(ahead, left, soldOut)
end

function outlook.of(purchase) return outlook.at(carts[purchase.cart], purchase.order .. purchase.id) end

-- The same for a cart of one line, where the caller has counted.
function outlook.ofLine(line, ahead)
  local left = line.item.available + line.item.held
  return packed(ahead, left, line.quantity > left)
end

return outlook
