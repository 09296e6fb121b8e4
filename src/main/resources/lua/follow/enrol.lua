-- Registers a follower whose positions Redis keeps.
-- KEYS: the catalog's sinks, its state. ARGV: the follower's id, where it sends to, and for a new follower the time
-- from which sales are followed whole ('' for now).
-- Reply: that time, as it was set when the follower was new.
local id, destination, field = ARGV[1], ARGV[2], 'since:' .. ARGV[1]
local known, since = redis.call('HGET', KEYS[1], id), redis.call('HGET', KEYS[2], field)
if known ~= destination then redis.call('HSET', KEYS[1], id, destination) end
if known and since then return since end

since = ARGV[3] == '' and string.format('%d', now) or ARGV[3]
redis.call('HSET', KEYS[2], field, since)
return since
