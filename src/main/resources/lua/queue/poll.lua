-- Reads a batch of purchases for the waiting page. It writes nothing, so an overdue hold still shows as held.
-- ARGV: the ids.
-- Reply: 'ok', now, the rules, 1 if the queue is drawn, then per id one of
--   the record;  {'waiting', record, outlook};  a refusal;  {'deferred'} when this call has done its share of work.
local STATUS, codec, sale = require('lib/format/status'), require('lib/format/purchase'), require('lib/sale')
local refusal = sale.refusal or sale.keyRefusal()
if refusal then return refusal end

local MOST_WORK, MOST_BYTES = 300, 512 * 1024
local bulk = require('lib/bulk')
local purchases, work, bytes = bulk.hash(require('lib/keys').purchases), 0, 0

local function show(id)
  local record = purchases.values[id]
  if not record then return { 'purchase-not-found' } end
  bytes = bytes + #record
  local purchase = codec.decode(id, record)
  if purchase.status ~= STATUS.WAITING then return record end
  work = work + #require('lib/items').carts[purchase.cart].takes
  return { 'waiting', record, require('lib/queue/outlook').of(purchase) }
end

local fixed, fields = require('lib/format/rules').encode(sale.rules)
local reply = { 'ok', now, fixed .. fields, sale.rules.queue and require('lib/queue/draw').isDone() and 1 or 0 }
bulk.prefetch(purchases, ARGV)
for i, id in ipairs(ARGV) do
  reply[4 + i] = (work >= MOST_WORK or bytes >= MOST_BYTES) and { 'deferred' } or show(id)
end
return reply
