-- Takes or renews the lease on a sale's index, if the index is behind. The lease only saves work: see append.lua.
-- ARGV: who asks, the lease in milliseconds.
-- Reply: 'ok', the sale's creation time, the last seq indexed, the feed's last seq, and 1 if the sale is in a rush.
--   Or another word, if there is nothing for the caller to do.
local keys = require('lib/keys')

-- 5,000 events a second.
local RUSH_EVENTS, RUSH_MICROS = 1000, 200000

if REDIS_IS_FULL then return { 'redis-full' } end
local sale, refusal = require('lib/sale').find('')
if not sale then return refusal end

local through = require('index/lib/buckets').through()
if through >= sale.seq then return { 'current' } end
local holder, leaseEnds = unpack(redis.call('HMGET', keys.index, 'holder', 'lease'))
if holder and holder ~= ARGV[1] and tonumber(leaseEnds) > now then return { 'taken' } end
redis.call('HSET', keys.index, 'holder', ARGV[1], 'lease', string.format('%d', now + ARGV[2]))

local earlier = sale.seq - through > RUSH_EVENTS
  and redis.call('XRANGE', keys.events, string.format('%d', sale.seq - RUSH_EVENTS), '+', 'COUNT', 1)[1]
local isRush = earlier and nowMicros - string.match(earlier[1], '%-(%d+)') < RUSH_MICROS
return { 'ok', sale.createdAt, through, sale.seq, isRush and 1 or 0 }
