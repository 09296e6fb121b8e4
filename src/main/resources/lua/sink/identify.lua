-- Gives the installation an id, unless it has one.
-- KEYS: the registry's state, its sinks. ARGV: a new id.
-- Reply: the installation's id, then the ids of its followers.
redis.call('HSETNX', KEYS[1], 'installation', ARGV[1])
return { redis.call('HGET', KEYS[1], 'installation'), unpack(redis.call('HKEYS', KEYS[2])) }
