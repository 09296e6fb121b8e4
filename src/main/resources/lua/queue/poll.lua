-- Reads a batch of purchases for the waiting page. It writes nothing, so an overdue hold still shows as held.
-- ARGV: the ids.
-- Reply: 'ok', now, '', the number of the latest draw whose seed is public, then for each id its record ('' if there is
--   none), and if it waits its outlook (lib/queue/outlook). The reply ends early when the call has done its share.
local hash, WAITING = require('lib/hash'), require('lib/format/status').WAITING

local tx, refusal = require('lib/transaction').open()
if not tx then return refusal end

local reply, size = { 'ok', now, '', tx.counts.draw - (tx.counts.drawnAt == 0 and 1 or 0) }, 4
local ids, records, outlook = ARGV, tx.records.values, tx.terms.queue and require('lib/queue/outlook').of
for i = 1, hash.prefetch(tx, tx.records, ids, 1, #ids) do
  if i > 1 and tx.work >= tx.budget then break end
  local bytes = records[ids[i]] or ''
  reply[size + 1], size = bytes, size + 1
  if string.byte(bytes) == WAITING then
    reply[size + 1], reply[size + 2], reply[size + 3] = outlook(tx, ids[i], bytes)
    size = size + 3
  end
end
return reply
