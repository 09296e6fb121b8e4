-- Undoes follow/enrol.lua.
-- KEYS: the registry's sinks, its state. ARGV: the follower's id.
-- Reply: 1 if it was registered.
redis.call('HDEL', KEYS[2], 'since:' .. ARGV[1], 'endpoint:' .. ARGV[1])
return redis.call('HDEL', KEYS[1], ARGV[1])
