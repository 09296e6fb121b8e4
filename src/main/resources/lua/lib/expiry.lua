-- Expires overdue holds, as many as one call may.
local deadlines, ledger, sale = require('lib/deadlines'), require('lib/ledger'), require('lib/sale')
local ID_LENGTH = require('lib/format/purchase').ID_LENGTH

-- A sale with a queue needs the rest of the call for turns.
local BUDGET = sale.rules.queue and 150 or 400
local expiry = {}

local function expireAll(result, entry, workLimit)
  local ids = {}
  for at = 1, #entry, ID_LENGTH do ids[#ids + 1] = string.sub(entry, at, at + ID_LENGTH - 1) end
  ledger.prefetch(ids)
  for _, id in ipairs(ids) do
    if ledger.work >= workLimit then
      deadlines.add(now, id)
      result.unfinished = true
    elseif ledger.expireIfOverdue(ledger.read(id)) then
      result.expired = true
    end
  end
  return #ids
end

-- Sweeps, once in a call. It answers
--   expired: whether any hold did; unfinished: whether more may be overdue
--   holdsDueSince, turnsDueSince: the oldest time of each kind that it met
function expiry.sweep()
  if expiry.result then return expiry.result end
  local result, examined, workBefore = {}, 0, ledger.work
  expiry.result = result
  while true do
    local time, entry = deadlines.first()
    if not time or time > now then return result end
    if result.unfinished or examined >= BUDGET or ledger.work - workBefore >= BUDGET then break end
    deadlines.dropFirst()
    if entry ~= '' then
      result.holdsDueSince = result.holdsDueSince or time
    elseif sale.rules.queue and not result.turnsDueSince then
      result.turnsDueSince, require('lib/queue/turns').dueSince = time, time
    end
    examined = examined + 1 + expireAll(result, entry, workBefore + 2 * BUDGET)
  end
  result.unfinished = true
  return result
end

-- A limit may be taken up by a hold that has run out, and nothing leads from a buyer to their holds. So a request
-- that a limit refused is decided again after a sweep, and is put off while overdue holds remain.
function expiry.reconsider(refusal, decide, ...)
  local sweep = expiry.sweep()
  if sweep.expired then
    sweep.expired = false
    require('lib/transaction').giveTurns()
    refusal = decide(...)
  end
  local stillRefused = type(refusal) == 'table' and refusal[1] == 'limit-exceeded'
  return stillRefused and sweep.unfinished and { 'deferred' } or refusal
end

return expiry
