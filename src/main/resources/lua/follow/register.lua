-- A script, since a full Redis refuses the plain command.
-- KEYS: the registry's sinks. ARGV: the follower's id, where it copies to.
return redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
