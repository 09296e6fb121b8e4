-- KEYS: the lock. ARGV: token; the attempt to undo, or '' for any; the waiters' channel, or '' to wake none; the name.
-- Reply: the holder before the release.
--#include lock/holder
local attempt, channel, name = ARGV[2], ARGV[3], ARGV[4]

local before = holder()
if isMine() and (attempt == '' or redis.call('HGET', LOCK, 'attempt') == attempt) then
  redis.call('DEL', LOCK)
  -- A user that may not publish must still release: waiters also look for themselves.
  if channel ~= '' then redis.pcall('PUBLISH', channel, name) end
end
return before
