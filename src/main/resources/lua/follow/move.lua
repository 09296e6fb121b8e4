-- Gives a follower's name, with its positions, to another endpoint.
-- KEYS: the registry's sinks, its state. ARGV: the follower's id, where it now sends to, that endpoint's fingerprint.
-- Reply: 1 if the follower is registered.
if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return 0 end
redis.call('HSET', KEYS[1], ARGV[1], ARGV[2])
redis.call('HSET', KEYS[2], 'endpoint:' .. ARGV[1], ARGV[3])
return 1
