-- Fetches purchases for a listing, as they stand now.
-- ARGV: the status to keep (0 for any), then the ids.
-- Reply: 'ok', now, the feed's mark, then for each id its record, or '' if it has another status. The reply ends early
--   when the call has done its share of work.
local transaction, hash, STATUS = require('lib/transaction'), require('lib/hash'), require('lib/format/status')

local tx, refusal = transaction.begin()
if not tx then return refusal end

local wanted, reply = tonumber(ARGV[1]), { 'ok', now, '' }
hash.prefetch(tx, tx.records, ARGV, 2, #ARGV)
for i = 2, #ARGV do
  if i > 2 and tx.work >= tx.budget then break end
  -- A failover may have taken it back since the feed was read.
  local bytes = hash.get(tx, tx.records, ARGV[i]) or ''
  local status = string.byte(bytes)
  if status == STATUS.HELD and require('lib/format/record').deadline(bytes) <= now
    or status == STATUS.WAITING and tx.counts.ended > 0 then
    status = require('lib/ledger').find(tx, ARGV[i]).status
    bytes = tx.records.values[ARGV[i]]
  end
  reply[2 + i], tx.work = (wanted == 0 or wanted == status) and bytes or '', tx.work + 0.5
end
transaction.commit(tx)
reply[3] = tx.mark
return reply
