-- Fetches the records whose text is to be indexed.
-- ARGV: their ids.
-- Reply: 'ok', now, '', the feed's mark, then the records ('' for one that is missing). The reply ends early when the
--   call has done its share of work.
local tx, refusal = require('lib/transaction').open()
if not tx then return refusal end

return require('lib/hash').copyInto({ 'ok', now, '', tx.mark }, tx, tx.records, ARGV)
