-- ARGV: a record (requestId, fingerprint of the definition, stock in all, actor, and a seed and its commitment for a
--   queue), the rules, the event's items, the event's fields of what they use, then per item its SKU and stored form.
-- Reply: a snapshot marked 'created' or 'ok', or a refusal.
local keys, bulk, snapshot = require('lib/keys'), require('lib/bulk'), require('lib/snapshot')
local rulesCodec = require('lib/format/rules')

local request, rules = require('lib/format/fields').decode(ARGV[1], {}), rulesCodec.decode(ARGV[2])

local definition, creator = unpack(redis.call('HMGET', keys.sale, 'definition', 'creator'))
if redis.call('EXISTS', keys.sale) == 1 then
  return require('lib/sale').refusal or definition ~= request.fingerprint and { 'sale-exists' }
    or snapshot.of(creator == request.requestId and 'created' or 'ok')
end
if rules.queue and not keys.queue then return { 'needs-queue-key' } end

rules.commitment = rules.queue and request.commitment
redis.call('HSET', keys.sale, 'version', require('lib/format/version').FIRST, 'createdAt', string.format('%d', now),
  'creator', request.requestId, 'definition', request.fingerprint, 'rules', table.concat({ rulesCodec.encode(rules) }),
  'available', request.stock, 'held', 0, 'sold', 0)
bulk.call('HSET', keys.items, bulk.column(5, 1))
-- Placeholders keep every key in being: a script that meets a missing key while its slot migrates can be cut short.
for _, key in ipairs({ keys.purchases, keys.buyers, keys.requests }) do redis.call('HSET', key, '', '') end
redis.call('ZADD', keys.deadlines, '+inf', '')

require('lib/feed').append(require('lib/format/sale-event').created(rules, ARGV[3], ARGV[4], request.actor))
if rules.queue then require('lib/queue/draw').prepare(request.seed) end
require('lib/transaction').run(function()
  if rules.queue then require('lib/queue/turns').awaitOpening() end
end)
-- The sender knows the items, and 10,000 of them would hold Redis up again.
return snapshot.of('created', {})
