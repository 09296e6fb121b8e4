-- Expires holds that are overdue.
local deadlines, ledger, hash = require('lib/deadlines'), require('lib/ledger'), require('lib/hash')
local HELD, WAITING = require('lib/format/status').HELD, require('lib/format/status').WAITING

local expiry, current = {}, {}

-- Answers whether the purchase's hold or wait was over, and has now been ended.
local function endIfOver(tx, id)
  local bytes = tx.records.values[id] or hash.get(tx, tx.records, id)
  local status = bytes and string.byte(bytes)
  tx.work = tx.work + 0.5
  return (status == HELD or status == WAITING and tx.counts.ended > 0) and ledger.find(tx, id, current).status ~= status
end

-- Goes through the deadlines that have passed, until the call's work reaches `most`. Answers whether more are due, and
-- the oldest time that it met of a hold and of other work.
function expiry.sweep(tx, most)
  local holdsSince, othersSince
  while true do
    local time, entry = deadlines.first(tx)
    if not time or time > now then return false, holdsSince, othersSince end
    if tx.work >= most then return true, holdsSince, othersSince end
    deadlines.dropFirst(tx)
    if entry == '' then othersSince = othersSince or time else holdsSince = holdsSince or time end
    local ids = require('lib/owner-pages').listed(entry, {})
    tx.work = tx.work + 1
    hash.prefetch(tx, tx.records, ids, 1, #ids)
    for i, id in ipairs(ids) do
      if i > 1 and tx.work >= most then
        table.insert(deadlines.at(tx, time), table.concat(ids, '', i))
        return true, holdsSince, othersSince
      end
      endIfOver(tx, id)
    end
  end
end

-- A limit may be taken up by the owner's own hold that has just run out, or by their place in a queue that has just
-- ended. Given a refusal, this ends such purchases, and answers whether the request deserves another decision.
function expiry.liftsLimit(tx, refusal)
  if refusal[1] ~= 'limit-exceeded' or refusal[5] == '' then return false end
  if tx.counts.ended == 0 and deadlines.next(tx) > now then return false end
  local any = false
  for _, id in ipairs(require('lib/owner-pages').recent(tx, refusal[5])) do any = endIfOver(tx, id) or any end
  return any
end

return expiry
