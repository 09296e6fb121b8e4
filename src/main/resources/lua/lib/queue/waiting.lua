-- Joining the queue, changing a waiting cart, and leaving.
local STATUS, ledger, carts = require('lib/format/status'), require('lib/ledger'), require('lib/items').carts
local draw, places, turns = require('lib/queue/draw'), require('lib/queue/places'), require('lib/queue/turns')

local waiting = {}

function waiting.join(purchase, notes)
  purchase.heldAt, purchase.order = '0', draw.nextOrder(purchase.buyer)
  turns.park(purchase, carts[purchase.cart])
  ledger.move(purchase, STATUS.WAITING, notes)
end

-- Before the draw the order is the lot, whatever the cart.
function waiting.change(purchase, text, grows, notes)
  places.remove(purchase)
  if grows and draw.isDone() then purchase.order = draw.nextOrder(purchase.buyer) end
  turns.park(purchase, carts[text])
  ledger.changeCart(purchase, text, notes)
end

function waiting.leave(purchase, notes)
  places.remove(purchase)
  if not draw.isDone() then purchase.order = nil end
  ledger.move(purchase, STATUS.CANCELLED, notes)
end

return waiting
