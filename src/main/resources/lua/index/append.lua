-- Adds some events of one segment to the index, unless what the sender read of them may no longer hold.
-- ARGV: the sale's creation time; the lease's holder, and 1 to end the lease; the seq before the events, and their
--   last; the id of the last one's block; the feed's mark when their records were read; then buckets, each a number
--   and its new entries.
-- Reply: 'ok', or a word that says why it changed nothing.
local keys, buckets = require('lib/keys'), require('index/lib/buckets')

local FIRST_BUCKET = 8
local createdAt, holder, endsLease, after, last, block, mark = unpack(ARGV, 1, FIRST_BUCKET - 1)

local function isInFeed(id) return #redis.call('XRANGE', keys.events, id, id) == 1 end

if REDIS_IS_FULL then return { 'redis-full' } end
local sale, refusal = require('lib/sale').find(createdAt)
if not sale then return refusal end
if redis.call('HGET', keys.index, 'holder') ~= holder then return { 'taken' } end
-- A failover can give these seqs to other events, or take back an erasure that hid a record's text.
if buckets.through() ~= tonumber(after) or not isInFeed(block) or not isInFeed(mark) then return { 'outdated' } end
-- The entries may stand for text that has been erased since.
if tonumber(redis.call('HGET', keys.sale, 'lastErasure') or 0) > tonumber(string.match(mark, '^%d+')) then
  return { 'outdated' }
end

local segment, names, writes = buckets.segmentOf(tonumber(last)), {}, { 'through', last }
for i = FIRST_BUCKET, #ARGV, 2 do names[#names + 1] = buckets.name(segment, tonumber(ARGV[i])) end
for i, entries in ipairs(names[1] and redis.call('HMGET', keys.index, unpack(names)) or {}) do
  writes[2 * i + 1], writes[2 * i + 2] = names[i], (entries or '') .. ARGV[FIRST_BUCKET + 2 * i - 1]
end
redis.call('HSET', keys.index, unpack(writes))
if endsLease == '1' then redis.call('HDEL', keys.index, 'holder', 'lease') end
return { 'ok' }
