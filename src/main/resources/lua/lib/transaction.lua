-- The frame of every script that may move units. It sees to what must happen whichever script runs: an overdue hold
-- expires on sight, and a queue is drawn and given its turns. Redis does not roll a script back, so a request is
-- checked before anything of it is done, and a refusal is a value.
local sale, ledger = require('lib/sale'), require('lib/ledger')

local transaction = {}

-- Hands out the turns that what has been done so far allows.
function transaction.giveTurns()
  if sale.rules.queue then require('lib/queue/turns').give() end
end

-- Answers the reply of `work`, or a refusal of the whole call.
function transaction.run(work)
  local refusal = sale.refusal or sale.keyRefusal()
  if refusal then return refusal end
  transaction.giveTurns()
  local reply = work()
  if sale.rules.queue then require('lib/queue/turns').finish() end
  ledger.commit()
  return reply
end

-- A purchase as it stands now, or false.
function transaction.find(id)
  local purchase = ledger.read(id)
  if ledger.expireIfOverdue(purchase) then transaction.giveTurns() end
  return purchase
end

-- A limit may be taken up by a hold that has run out, and nothing leads from a buyer to their holds. So a request
-- that a limit refused is decided again after a sweep, and is put off while overdue holds remain.
function transaction.reconsider(refusal, decide, ...)
  local sweep = require('lib/expiry').sweep()
  if sweep.expired then
    sweep.expired = false
    transaction.giveTurns()
    refusal = decide(...)
  end
  local stillRefused = type(refusal) == 'table' and refusal[1] == 'limit-exceeded'
  return stillRefused and sweep.unfinished and { 'deferred' } or refusal
end

return transaction
