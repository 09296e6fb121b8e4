-- KEYS: the lock. ARGV: token; the attempt to undo, or '' for any; the waiters' channel, or '' to wake none; the name.
-- Reply: the holder before the release.
local lock = require('lib/lock')
local attempt, channel, name = ARGV[2], ARGV[3], ARGV[4]

local before = lock.holder()
if lock.isMine() and (attempt == '' or redis.call('HGET', lock.KEY, 'attempt') == attempt) then
  redis.call('DEL', lock.KEY)
  -- A user that may not publish must still release: waiters also look for themselves.
  if channel ~= '' then redis.pcall('PUBLISH', channel, name) end
end
return before
