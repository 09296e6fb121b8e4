-- Reads what converting a page of events needs to know of their purchases.
-- ARGV: see migration/lib/run, then the ids of purchases whose events give a reason, as one text, then the ids of those
--   that the page creates.
-- Reply: 'ok', how many reasons each of the first has so far, and the old record of each of the others.
local run = require('migration/lib/run')
local refusal = run.refusal()
if refusal then return refusal end

local reasons = {}
for i, id in ipairs(require('lib/owner-pages').listed(ARGV[3], {})) do
  local bytes = redis.call('HGET', require('lib/keys').records, id)
  local extra = bytes and require('lib/format/record').decode(id, bytes).extra
  reasons[i] = tonumber(require('lib/format/fields').decode(extra or '').reasons or 0)
end
return { 'ok', reasons, ARGV[4] and redis.call('HMGET', run.old.purchases, unpack(ARGV, 4)) or {} }
