-- KEYS: the registry's state, its sales. ARGV: 'add' or 'remove', the sale, a new version for the registry.
local changed = ARGV[1] == 'add' and redis.call('ZADD', KEYS[2], 0, ARGV[2]) or redis.call('ZREM', KEYS[2], ARGV[2])
if changed == 1 then redis.call('HSET', KEYS[1], 'version', ARGV[3]) end
return changed
