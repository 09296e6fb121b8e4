-- ARGV: request id, fingerprint of the definition, rules, the stock in all, the event's items, then per item its
--   SKU and stored form.
-- Reply: a snapshot marked 'created' or 'ok', or a refusal.
--#include lib/format lib/hash lib/keys lib/snapshot
local request, fingerprint, newRules, stock, eventItems = unpack(ARGV, 1, 5)

local version, definition, creator = unpack(redis.call('HMGET', SALE, 'version', 'definition', 'creator'))
if version then
  if tonumber(version) > FORMAT_VERSION then return { 'newer-format' } end
  if definition ~= fingerprint then return { 'sale-exists' } end
  return snapshot(creator == request and 'created' or 'ok')
end

redis.call('HSET', SALE, 'version', FORMAT_VERSION, 'createdAt', string.format('%d', now), 'creator', request,
  'definition', fingerprint, 'rules', newRules, 'available', stock, 'held', 0, 'sold', 0)
callInSlices('HSET', ITEMS, column(6, 1))
redis.call('RPUSH', FEED, pack(SALE_EVENT_HEAD, SALE_CREATED, now) .. newRules .. eventItems)
-- Placeholders keep every key in being: a script that meets a missing key while its slot migrates can be cut short.
for _, key in ipairs({ PURCHASES, BUYERS, REQUESTS }) do redis.call('HSET', key, '', '') end
redis.call('ZADD', DEADLINES, '+inf', '')
-- The sender knows the items, and 10,000 of them would hold Redis up again.
return snapshot('created', {})
