-- Lets one instance at a time look for overdue holds and turns, so that idle sales cost the same however many run.
-- Instances that know only format 1 pass over later sales, so they share their sweeps under another field.
-- KEYS: the catalog's state, its sales. ARGV: milliseconds between sweeps.
-- Reply: 1 if the sweep is the caller's, milliseconds until the next, the catalog's version.
local LAST_SWEEP = 'lastSweep:' .. require('lib/format/version').LATEST

local period = tonumber(ARGV[1])
local lastSweep, version = unpack(redis.call('HMGET', KEYS[1], LAST_SWEEP, 'version'))
local elapsed = now - tonumber(lastSweep or 0)
-- A sweep in the future was claimed on a master whose clock ran ahead.
if elapsed >= 0 and elapsed < period then return { 0, period - elapsed, version or '' } end
if redis.call('EXISTS', KEYS[2]) == 1 then redis.call('HSET', KEYS[1], LAST_SWEEP, string.format('%d', now)) end
return { 1, period, version or '' }
