-- Takes an erased purchase's text out of the index. The text is gone, so it looks through all the buckets of each
-- event's segment. Only the entries for the purchase's id stay.
-- ARGV: the sale's creation time, the id, its term, then the seqs of the events that gave the purchase some text.
-- Reply: 'ok', or a refusal.
local keys, buckets = require('lib/keys'), require('index/lib/buckets')

local sale, refusal = require('lib/sale').find(ARGV[1])
if not sale then return refusal end

local id, term = ARGV[2], ARGV[3]
local stored = redis.call('HGET', keys.records, id)
-- A failover may have taken the erasure back.
local extra = stored and require('lib/format/record').decode(id, stored).extra
if not extra or not require('lib/format/fields').decode(extra).erased then
  return { 'ok' }
end

local function without(entries, offset, kept)
  local at = buckets.next(entries, offset, 2, 1)
  while at do
    if string.sub(entries, at, at + 1) == kept then
      at = at + 4
    else
      entries = string.sub(entries, 1, at - 1) .. string.sub(entries, at + 4)
    end
    at = buckets.next(entries, offset, 2, at)
  end
  return entries
end

for i = 4, #ARGV do
  local seq, names = tonumber(ARGV[i]), {}
  local segment, offset = buckets.segmentOf(seq), buckets.offsetOf(seq)
  for bucket = 1, buckets.COUNT do names[bucket] = buckets.name(segment, bucket - 1) end
  for bucket, entries in ipairs(redis.call('HMGET', keys.index, unpack(names))) do
    local left = entries and without(entries, offset, bucket - 1 == string.byte(term) and string.sub(term, 2))
    -- Even an empty bucket would tell something of the text.
    if left == '' then
      redis.call('HDEL', keys.index, names[bucket])
    elseif left ~= entries then
      redis.call('HSET', keys.index, names[bucket], left)
    end
  end
end
return { 'ok' }
