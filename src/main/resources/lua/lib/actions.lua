-- What can be done to a purchase in each status. An action takes the purchase and the request, a record whose fields
-- are text and are named as in inventory/Action.java. It answers a refusal, or nothing.
local STATUS, cartCodec, sale = require('lib/format/status'), require('lib/format/cart'), require('lib/sale')
local ledger, checks, carts = require('lib/ledger'), require('lib/checks'), require('lib/items').carts
local queueRefusal = require('lib/transaction').queueRefusal

local MOST_WAITING_LINES = 10

local function notes(request) return { reason = request.reason, actor = request.actor } end

local function conflict(purchase) return { 'conflict', ledger.records[purchase.id] } end

local function confirm(purchase, request)
  purchase.paymentReference = request.paymentReference or ''
  ledger.move(purchase, STATUS.CONFIRMED, notes(request))
end

-- The first payment reference is kept, so that a second payment can be told from a repeat.
local function confirmAgain(purchase, request)
  local known, sent = purchase.paymentReference, request.paymentReference
  if not sent or sent == known then return end
  if known ~= '' then return conflict(purchase) end
  confirm(purchase, request)
end

local function confirmLate(purchase, request)
  if not request.reacquire then return conflict(purchase) end
  if sale.rules.paused == 1 then return { 'sale-paused' } end
  local cart = carts[purchase.cart]
  return checks.limits(cart, purchase.buyer, purchase.identities) or checks.stock(cart)
    or sale.state() ~= 'sale-closed' and queueRefusal(cart) or confirm(purchase, request)
end

local function cancel(purchase, request) ledger.move(purchase, STATUS.CANCELLED, notes(request)) end

local function leave(purchase, request) require('lib/queue/waiting').leave(purchase, notes(request)) end

local function extend(purchase, request)
  local latest = (purchase.heldAt or purchase.createdAt) + sale.rules.maxHoldSeconds * 1000
  local deadline = math.min(now + request.seconds * 1000, latest)
  if deadline <= purchase.expiresAt then return end
  purchase.expiresAt = deadline
  ledger.move(purchase, STATUS.HELD, notes(request))
end

local function total(units)
  local sum = 0
  for _, quantity in pairs(units) do sum = sum + quantity end
  return sum
end

local function refund(purchase, request)
  local lines, left = carts[purchase.cart].lines, {}
  local refunded = cartCodec.unitsOf(cartCodec.decode(purchase.refunded))
  local restocked = cartCodec.unitsOf(cartCodec.decode(purchase.restocked))
  for _, line in ipairs(lines) do left[line.sku] = line.quantity - (refunded[line.sku] or 0) end
  if request.refundedBefore and tonumber(request.refundedBefore) ~= total(refunded) then
    return { 'refund-outdated', ledger.records[purchase.id] }
  end
  local text = request.items or cartCodec.encode(left, lines)
  for _, line in ipairs(cartCodec.decode(text)) do
    local sku, quantity = line.sku, line.quantity
    if quantity > (left[sku] or 0) then return { 'refund-exceeded', sku } end
    refunded[sku] = (refunded[sku] or 0) + quantity
    if request.restock then restocked[sku] = (restocked[sku] or 0) + quantity end
  end
  purchase.refunded, purchase.restocked = cartCodec.encode(refunded, lines), cartCodec.encode(restocked, lines)
  local note = notes(request)
  note.refunded, note.restock = text, request.restock
  ledger.refund(purchase, note)
end

local function refundAgain(purchase) return { 'already-refunded', ledger.records[purchase.id] } end

-- The lines of one list that exceed those of another, by how much.
local function excess(lines, others)
  local more, had = {}, cartCodec.unitsOf(others)
  for _, line in ipairs(lines) do
    local quantity = line.quantity - (had[line.sku] or 0)
    if quantity > 0 then more[#more + 1] = { sku = line.sku, item = line.item, quantity = quantity } end
  end
  return more
end

local function grows(cart, from) return #excess(cart.lines, from.lines) > 0 end

local function changeHeld(purchase, request)
  local old, new, note = carts[purchase.cart], carts[request.items], notes(request)
  local inPresale = purchase.presale and checks.isPresale()
  if new.unknown then return checks.window(inPresale) or checks.buyer(new) end
  if grows(new, old) then
    note.presale = inPresale
    local more = { takes = excess(new.takes, old.takes) }
    if new.units > old.units then more.units = new.units - old.units end
    local refusal = checks.window(inPresale) or checks.buyer(more, purchase.buyer, purchase.identities)
      or checks.stock(more) or not inPresale and queueRefusal(more)
    if refusal then return refusal end
  elseif not grows(old, new) then
    return
  end
  ledger.changeCart(purchase, request.items, note)
end

-- Every line is checked, as in a join, with the old cart taken off what the buyer has.
local function changeWaiting(purchase, request)
  local old, new = carts[purchase.cart], carts[request.items]
  if #cartCodec.decode(request.items) > MOST_WAITING_LINES then
    return { 'invalid-request', 'items must have at most ' .. MOST_WAITING_LINES .. ' lines while the purchase waits' }
  end
  if not new.unknown and not grows(new, old) and not grows(old, new) then return end
  if sale.state() == 'sale-closed' then return { 'sale-closed' } end
  if new.unknown then return checks.buyer(new) end
  local difference, had = { takes = {}, units = new.units - old.units }, cartCodec.unitsOf(old.takes)
  for i, take in ipairs(new.takes) do
    difference.takes[i] = { sku = take.sku, item = take.item, quantity = take.quantity - (had[take.sku] or 0) }
  end
  return checks.buyer(difference, purchase.buyer, purchase.identities)
    or require('lib/queue/waiting').change(purchase, request.items, grows(new, old), notes(request))
end

local function nothing() end

-- The contract's table. A gap is a conflict.
local BY_STATUS = {
  [STATUS.WAITING] = { cancel = leave, leave = leave, change = changeWaiting },
  [STATUS.HELD] = { confirm = confirm, cancel = cancel, extend = extend, change = changeHeld },
  [STATUS.CONFIRMED] = { confirm = confirmAgain, refund = refund },
  [STATUS.CANCELLED] = { cancel = nothing },
  [STATUS.EXPIRED] = { confirm = confirmLate, cancel = cancel },
  [STATUS.REFUNDED] = { refund = refundAgain },
}

return function(purchase, request)
  return (BY_STATUS[purchase.status][request.action] or conflict)(purchase, request)
end
