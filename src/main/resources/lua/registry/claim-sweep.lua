-- Lets one instance at a time look for overdue holds and turns, so that idle sales cost the same however many run.
-- KEYS: the registry's state, its sales. ARGV: milliseconds between sweeps.
-- Reply: 1 if the sweep is the caller's, milliseconds until the next, the registry's version.
local period = tonumber(ARGV[1])
local lastSweep, version = unpack(redis.call('HMGET', KEYS[1], 'lastSweep', 'version'))
local elapsed = now - tonumber(lastSweep or 0)
-- A sweep in the future was claimed on a master whose clock ran ahead.
if elapsed >= 0 and elapsed < period then return { 0, period - elapsed, version or '' } end
if redis.call('EXISTS', KEYS[2]) == 1 then redis.call('HSET', KEYS[1], 'lastSweep', string.format('%d', now)) end
return { 1, period, version or '' }
