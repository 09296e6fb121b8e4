-- ARGV: request id, its fingerprint, reason, the sum of the deltas, then per item: SKU, delta, 1 to create it, limit.
-- Reply: a snapshot, or a refusal.
--#include lib/format lib/hash lib/keys lib/sale lib/snapshot
local MOST_STOCK, MOST_ITEMS = 1e12, 10000
local EVENT_LINE = '>sdBI6' -- SKU, delta, whether this created the item, its limit if so
local request, fingerprint, reason, totalDelta = unpack(ARGV, 1, 4)

local earlier = redis.call('HGET', REQUESTS, request)
if earlier then return earlier == fingerprint and snapshot('ok') or { 'idempotency-key-reused' } end

local stored, itemCount, lines, shortages = hash(ITEMS), redis.call('HLEN', ITEMS), {}, {}
stored.prefetch(column(5, 4))
for i = 5, #ARGV, 4 do
  local sku, delta, isNew = ARGV[i], tonumber(ARGV[i + 1]), not stored.values[ARGV[i]]
  if isNew and ARGV[i + 2] ~= '1' then return { 'unknown-sku', sku } end
  local item = isNew and { available = 0, held = 0, sold = 0, limit = tonumber(ARGV[i + 3]), position = itemCount }
    or decodeItem(stored.values[sku])
  itemCount = itemCount + (isNew and 1 or 0)
  if itemCount > MOST_ITEMS then return { 'invalid-request', 'items would give the sale more than 10000 items' } end
  if item.available + item.held + item.sold + delta > MOST_STOCK then
    return { 'invalid-request', 'delta would take the stock of ' .. sku .. ' above 1000000000000' }
  end
  if item.available + delta < 0 then
    shortages[#shortages + 1] = pack('>sI6I6I6', sku, -delta, item.available, item.held)
  elseif isNew or delta ~= 0 then
    item.available = item.available + delta
    stored.set(sku, encodeItem(item))
    lines[#lines + 1] = pack(EVENT_LINE, sku, delta, isNew and 1 or 0, isNew and item.limit or 0)
  end
end
if #shortages > 0 then return { 'insufficient-stock', table.concat(shortages) } end

if #lines > 0 then
  stored.flush()
  redis.call('HINCRBY', SALE, 'available', totalDelta)
  redis.call('RPUSH', FEED,
    pack(SALE_EVENT_HEAD, STOCK_CHANGED, now) .. pack('>sI2', reason, #lines) .. table.concat(lines))
end
redis.call('HSET', REQUESTS, request, fingerprint)
return snapshot('ok')
