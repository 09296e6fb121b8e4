-- Fetches records and reasons as they are stored, for a reader of the feed. It writes nothing.
-- ARGV: the names of their fields.
-- Reply: 'ok', now, '', the number of the latest draw whose seed is public, then the values ('' for one that is
--   missing). The reply ends early when the call has done its share of work.
local hash = require('lib/hash')

local tx, refusal = require('lib/transaction').open()
if not tx then return refusal end

local revealed = tx.counts.draw - (tx.counts.drawnAt == 0 and 1 or 0)
return hash.copyInto({ 'ok', now, '', revealed }, tx, tx.records, ARGV)
