-- Reads, or acts on, a batch of purchases.
--
-- ARGV: the ids; then for each request its token ('' when forced), its text (a payment reference or a reason), and
--   its step. A step is named fields: `action` (none for a read), the `notes` for its event, the action's own fields,
--   and for what must not happen twice a `requestId`, its `fingerprint`, and `keyed` if the caller chose it.
-- Reply: 'ok', now, the feed's mark, then for each request the record, or a list: a refusal, or an answer with the
--   record (lib/answers). The reply ends early when the call has done its share of work.
local transaction, hash, ledger = require('lib/transaction'), require('lib/hash'), require('lib/ledger')
local record, WAITING = require('lib/format/record'), require('lib/format/status').WAITING
local sub, current = string.sub, {}

local tx, refusal = transaction.begin()
if not tx then return refusal end

local function show(purchase)
  if purchase.status == WAITING then return require('lib/answers').withRecord(tx, 'found', purchase) end
  return tx.records.values[purchase.id]
end

local function decide(id, token, text, step)
  local purchase = ledger.find(tx, id, current)
  if not purchase then return { 'purchase-not-found' } end
  if not step.action then return show(purchase) end
  if token ~= '' and token ~= sub(purchase.body, record.TOKEN_AT, record.TOKEN_END) then return { 'wrong-token' } end
  local requestId, fingerprint = step.requestId, step.fingerprint or ''
  if requestId then
    tx.requests = tx.requests or hash.new(require('lib/keys').requests)
    local earlier = hash.get(tx, tx.requests, requestId)
    if earlier then return earlier == fingerprint and show(purchase) or { 'idempotency-key-reused' } end
  end
  if tx.freed[1] and (step.carts or step.reacquire) then
    -- Units that have just come free go to the queue before this request can take them.
    require('lib/queue/queue').catchUp(tx, tx.budget)
    purchase = ledger.find(tx, id)
  end

  local seq, status = tx.seq, purchase.status
  step[status] = step[status] or require('lib/actions/by-status')(step.action, status)
  local answer = step[status](tx, purchase, step, text)
  if answer then return answer end
  if requestId and (step.keyed or tx.seq > seq) then hash.set(tx.requests, requestId, fingerprint) end
  return show(purchase)
end

local args, count, steps, reply = ARGV, #ARGV / 4, {}, { 'ok', now, '' }
hash.prefetch(tx, tx.records, args, 1, count)
for i = 1, count do
  if i > 1 and tx.work >= tx.budget then break end
  local at = count + 3 * i
  local token, text, packed = args[at - 2], args[at - 1], args[at]
  steps[packed] = steps[packed] or require('lib/format/fields').decode(packed)
  local answer = decide(args[i], token, text, steps[packed])
  while answer[1] == 'limit-exceeded' and require('lib/expiry').liftsLimit(tx, answer) do
    answer = decide(args[i], token, text, steps[packed])
  end
  reply[3 + i], tx.work = answer, tx.work + 1
end

transaction.commit(tx)
if tx.waitingAnswers then require('lib/answers').addOutlooks(tx) end
reply[3] = tx.mark
return reply
