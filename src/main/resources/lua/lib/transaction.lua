-- The frame of every script that may move units. It sees to what must happen whichever script runs: an overdue hold
-- expires on sight, and a queue is drawn and given its turns. Redis does not roll a script back, so a request is
-- checked before anything of it is done, and a refusal is a value.
local sale, ledger = require('lib/sale'), require('lib/ledger')

local transaction = {}

-- Hands out the turns that what has been done so far allows.
function transaction.giveTurns()
  if sale.rules.queue then require('lib/queue/turns').give() end
end

-- Refuses to take some units if they are due to somebody in the queue.
function transaction.queueRefusal(wanted, isNewcomer)
  return sale.rules.queue and require('lib/queue/turns').refusal(wanted, isNewcomer)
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

return transaction
