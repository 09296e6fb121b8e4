-- Registers a follower whose positions Redis keeps, unless its name belongs to another endpoint.
-- KEYS: the registry's sinks, its state. ARGV: the follower's id, where it sends to, a fingerprint of that endpoint,
--   and for a new follower the time from which sales are followed whole ('' for now).
-- Reply: 1 and that time, as it was set when the follower was new. Or 0 if the name is taken, and where it sends to.
local id, destination, fingerprint = ARGV[1], ARGV[2], ARGV[3]
local known = redis.call('HGET', KEYS[1], id)
local since, owner = unpack(redis.call('HMGET', KEYS[2], 'since:' .. id, 'endpoint:' .. id))
if known and (known ~= destination or (owner and owner ~= fingerprint)) then return { 0, known } end
if known and since and owner then return { 1, since } end

since = known and since or ARGV[4] == '' and string.format('%d', now) or ARGV[4]
redis.call('HSET', KEYS[1], id, destination)
redis.call('HSET', KEYS[2], 'since:' .. id, since, 'endpoint:' .. id, fingerprint)
return { 1, since }
