-- Fetches the records whose text is to be indexed.
-- ARGV: their ids.
-- Reply: 'ok', now, '', the feed's mark, then the records ('' for one that is missing). The reply ends early when the
--   call has done its share of work.
local tx, refusal = require('lib/transaction').open()
if not tx then return refusal end

local reply = { 'ok', now, '', tx.mark }
for i = 1, require('lib/hash').prefetch(tx, tx.records, ARGV, 1, #ARGV) do
  reply[4 + i] = tx.records.values[ARGV[i]] or ''
end
return reply
