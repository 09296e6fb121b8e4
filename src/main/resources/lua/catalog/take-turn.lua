-- Lets one instance at a time look for overdue holds, so that idle sales cost the same however many run.
-- KEYS: the catalog's state, its sales. ARGV: milliseconds between turns.
-- Reply: 1 if the turn is the caller's, milliseconds until the next, the catalog's version.
local period = tonumber(ARGV[1])
local lastTurn, version = unpack(redis.call('HMGET', KEYS[1], 'lastTurn', 'version'))
local elapsed = now - tonumber(lastTurn or 0)
-- A turn in the future was taken on a master whose clock ran ahead.
if elapsed >= 0 and elapsed < period then return { 0, period - elapsed, version or '' } end
if redis.call('EXISTS', KEYS[2]) == 1 then redis.call('HSET', KEYS[1], 'lastTurn', string.format('%d', now)) end
return { 1, period, version or '' }
