-- Reads, confirms, cancels, extends or refunds a batch of purchases.
-- ARGV, per request: action, id, token ('' when forced), text (a reason or payment reference), number (seconds, or 1
--   for reacquire or restock), cart (of a partial refund), request id ('' where repeating is harmless), fingerprint.
-- Reply: 'ok', then per request one of
--   the record;  {'conflict', record};  a refusal;  {'deferred'} when this call has done its share of work.
--#include lib/format lib/hash lib/keys lib/sale lib/buyers lib/ledger lib/rules
local WIDTH = 8
-- A request is small even where its purchase is large, so the sender cannot bound a call's work.
local MOST_LINES, MOST_BYTES = 1000, 512 * 1024

local function conflict(purchase) return { 'conflict', records[purchase.id] } end
local function nothing() end

local function confirm(purchase, paymentReference)
  purchase.paymentReference = paymentReference
  move(purchase, CONFIRMED)
end

local function confirmAgain(purchase, paymentReference)
  local known = purchase.paymentReference
  if known ~= '' and paymentReference ~= '' and paymentReference ~= known then return conflict(purchase) end
end

local function confirmLate(purchase, paymentReference, reacquire)
  if reacquire == 0 then return conflict(purchase) end
  if rules.paused == 1 then return { 'sale-paused' } end
  local lines = linesOf[purchase.cart]
  return limitRefusal(lines, purchase.buyer) or stockRefusal(lines) or confirm(purchase, paymentReference)
end

local function cancel(purchase, reason) move(purchase, CANCELLED, reason) end

local function extend(purchase, _, seconds)
  local deadline = math.min(now + seconds * 1000, purchase.createdAt + rules.maxHoldSeconds * 1000)
  if deadline <= purchase.expiresAt then return end
  purchase.expiresAt = deadline
  move(purchase, HELD)
end

local function refund(purchase, reason, restock, cart)
  local lines, refunded, restocked = linesOf[purchase.cart], decodeUnits(purchase.refunded),
    decodeUnits(purchase.restocked)
  local left = {}
  for _, line in ipairs(lines) do left[line.sku] = line.quantity - (refunded[line.sku] or 0) end
  if cart == '' then cart = encodeUnits(left, lines) end
  for _, line in ipairs(linesOf[cart]) do
    local sku, quantity = line.sku, line.quantity
    if quantity > (left[sku] or 0) then return { 'refund-exceeded', sku } end
    refunded[sku], restocked[sku] = (refunded[sku] or 0) + quantity, (restocked[sku] or 0) + quantity * restock
  end

  transfer(linesOf[cart], purchase.buyer, 'sold', restock == 1 and 'available' or nil)
  purchase.refunded, purchase.restocked = encodeUnits(refunded, lines), encodeUnits(restocked, lines)
  if purchase.refunded == purchase.cart then purchase.status = REFUNDED end
  record(purchase, pack(EVENT_HEAD, PURCHASE_CHANGED, CONFIRMED, reason, cart, restock))
end

-- The contract's table. A gap is a conflict.
local STEPS = {
  [HELD] = { confirm = confirm, cancel = cancel, extend = extend },
  [CONFIRMED] = { confirm = confirmAgain, refund = refund },
  [CANCELLED] = { cancel = nothing },
  [EXPIRED] = { confirm = confirmLate, cancel = cancel },
  [REFUNDED] = { refund = nothing },
}

local function decide(action, id, token, text, number, cart, request, fingerprint)
  local purchase = settled(id)
  if not purchase then return { 'purchase-not-found' } end
  if action == 'read' then return records[id] end
  if token ~= '' and token ~= purchase.token then return { 'wrong-token' } end
  local earlier = request ~= '' and requests.values[request]
  if earlier then return earlier == fingerprint and records[id] or { 'idempotency-key-reused' } end

  local eventsBefore = eventCount
  local refusal = (STEPS[purchase.status][action] or conflict)(purchase, text, tonumber(number), cart)
  if request ~= '' and eventCount > eventsBefore then requests.set(request, fingerprint) end
  return refusal or records[id]
end

purchases.prefetch(column(2, WIDTH))
local reply, bytes = { 'ok' }, 0
for i = 1, #ARGV, WIDTH do
  local spent = linesMoved >= MOST_LINES or bytes >= MOST_BYTES
  reply[#reply + 1] = spent and { 'deferred' } or decide(unpack(ARGV, i, i + WIDTH - 1))
  bytes = bytes + #(records[ARGV[i + 1]] or '')
end
commit()
return reply
