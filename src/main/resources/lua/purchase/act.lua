-- Reads, or acts on, a batch of purchases.
-- ARGV: a record for each request: id, action (none for a read), token (none when forced), actor, the action's own
--   fields, and for what must not happen twice a requestId with its fingerprint, and `keyed` if the caller chose it.
-- Reply: 'ok', 1 if the sale has a queue, then per request one of
--   the record;  {'waiting', record, outlook};  {'conflict', 'already-refunded' or 'refund-outdated', record};
--   a refusal;  {'deferred'} when this call has done its share of work.
local STATUS, fields, sale = require('lib/format/status'), require('lib/format/fields'), require('lib/sale')
local transaction, ledger, feed = require('lib/transaction'), require('lib/ledger'), require('lib/feed')

-- A request is small even where its purchase is large, so the sender cannot bound a call's work.
local MOST_WORK, MOST_BYTES = 1000, 512 * 1024
local bulk = require('lib/bulk')
local records, applied = ledger.records, bulk.hash(require('lib/keys').requests)

local function show(purchase)
  if purchase.status ~= STATUS.WAITING then return records[purchase.id] end
  purchase = ledger.read(purchase.id) -- It may just have had its turn.
  if purchase.status ~= STATUS.WAITING then return records[purchase.id] end
  return { 'waiting', records[purchase.id], require('lib/queue/outlook').of(purchase) }
end

local function decide(request)
  local purchase = transaction.find(request.id)
  if not purchase then return { 'purchase-not-found' } end
  if not request.action then return show(purchase) end
  if request.token and request.token ~= purchase.token then return { 'wrong-token' } end
  local requestId, fingerprint = request.requestId, request.fingerprint or ''
  local earlier = requestId and applied.values[requestId]
  if earlier then return earlier == fingerprint and show(purchase) or { 'idempotency-key-reused' } end

  local eventsBefore = #feed.appended
  local refusal = require('lib/actions')(purchase, request)
  if refusal then return refusal end
  if requestId and (request.keyed or #feed.appended > eventsBefore) then bulk.set(applied, requestId, fingerprint) end
  transaction.giveTurns()
  return show(purchase)
end

return transaction.run(function()
  local requests, ids, reply, bytes = {}, {}, { 'ok', sale.rules.queue and 1 or 0 }, 0
  for i = 1, #ARGV do
    requests[i] = fields.decode(ARGV[i], {})
    ids[i] = requests[i].id
  end
  ledger.prefetch(ids)
  for i, request in ipairs(requests) do
    local answer = { 'deferred' }
    if i == 1 or ledger.work < MOST_WORK and bytes < MOST_BYTES then
      answer = decide(request)
      if type(answer) == 'table' and answer[1] == 'limit-exceeded' then
        answer = require('lib/expiry').reconsider(answer, decide, request)
      end
      bytes = bytes + #(records[request.id] or '')
    end
    reply[2 + i] = answer
  end
  bulk.flush(applied)
  return reply
end)
