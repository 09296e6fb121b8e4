-- Reads a batch of purchases for the waiting page. It writes nothing, so an overdue hold still shows as held.
-- ARGV: the ids.
-- Reply: 'ok', now, the rules, 1 if the queue is drawn, then per id its record and its outlook, each '' if it has none.
-- It ends early when this call has done its share of work. It is flat, since a table for each poll would cost more.
local codec, sale = require('lib/format/purchase'), require('lib/sale')
local refusal = sale.refusal or sale.keyRefusal()
if refusal then return refusal end

local MOST_WORK, MOST_BYTES = 300, 512 * 1024
local bulk, carts = require('lib/bulk'), require('lib/items').carts
local outlook = sale.rules.queue and require('lib/queue/outlook')
local purchases, work, bytes = bulk.hash(require('lib/keys').purchases), 0, 0

local function outlookOf(id, record)
  local cart, order = codec.decodeWaiting(record)
  if not cart then return '' end
  work = work + #carts[cart].takes
  return outlook.at(carts[cart], order .. id)
end

local fixed, fields = require('lib/format/rules').encode(sale.rules)
local reply = { 'ok', now, fixed .. fields, sale.rules.queue and require('lib/queue/draw').isDone() and 1 or 0 }
bulk.prefetch(purchases, ARGV)
for i, id in ipairs(ARGV) do
  if work >= MOST_WORK or bytes >= MOST_BYTES then break end
  local record = purchases.values[id]
  bytes = bytes + (record and #record or 0)
  reply[3 + 2 * i] = record or ''
  reply[4 + 2 * i] = record and outlookOf(id, record) or ''
end
return reply
