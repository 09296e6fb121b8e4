-- Records a quorum's fence, so that this server proposes a larger one to the next holder.
-- KEYS: the lock, its group's fence counter. ARGV: token, fence, this attempt's id.
--#include lock/holder
local COUNTER, fence, attempt = KEYS[2], ARGV[2], ARGV[3]

if isMine() then
  if tonumber(fence) > tonumber(redis.call('GET', COUNTER) or 0) then redis.call('SET', COUNTER, fence) end
  redis.call('HSET', LOCK, 'fence', fence, 'agreed', 1)
  knownTo(attempt)
end
return holder()
