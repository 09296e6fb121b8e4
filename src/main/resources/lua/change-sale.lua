-- ARGV: request id, the names of the rules to change, rules with their new values, 1 to derive maxHoldSeconds, the
--   event's items, then per item its SKU and new limit.
-- Reply: a snapshot, or a refusal.
--#include lib/format lib/hash lib/keys lib/sale lib/snapshot
local MOST_HOLD_SECONDS = 30 * 24 * 3600
local request, named, values, deriveMaxHold, eventItems = unpack(ARGV, 1, 5)
if redis.call('HEXISTS', REQUESTS, request) == 1 then return snapshot('ok') end

local before, wanted = encodeRules(rules), decodeRules(values)
for name in string.gmatch(named, '%S+') do rules[name] = wanted[name] end
if deriveMaxHold == '1' then rules.maxHoldSeconds = math.min(3 * rules.holdSeconds, MOST_HOLD_SECONDS) end
if rules.maxHoldSeconds < rules.holdSeconds then
  return { 'invalid-request', string.format('maxHoldSeconds (%d) must not be below holdSeconds (%d)',
    rules.maxHoldSeconds, rules.holdSeconds) }
end
-- Closing a sale that never opened is fine; scheduling one that can never open is a slip.
if rules.closesAt <= rules.opensAt and rules.closesAt > now then
  return { 'invalid-request', 'closesAt must be after opensAt, or in the past' }
end

local stored, changed = hash(ITEMS), encodeRules(rules) ~= before
stored.prefetch(column(6, 2))
for i = 6, #ARGV, 2 do
  local sku, limit = ARGV[i], tonumber(ARGV[i + 1])
  if not stored.values[sku] then return { 'unknown-sku', sku } end
  local item = decodeItem(stored.values[sku])
  if item.limit ~= limit then
    item.limit, changed = limit, true
    stored.set(sku, encodeItem(item))
  end
end

if changed then
  redis.call('HSET', SALE, 'rules', encodeRules(rules))
  stored.flush()
  redis.call('RPUSH', FEED, pack(SALE_EVENT_HEAD, SALE_CHANGED, now) .. encodeRules(rules) .. eventItems)
  redis.call('HSET', REQUESTS, request, '')
end
return snapshot('ok')
