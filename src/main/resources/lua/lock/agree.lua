-- Records a quorum's fence, so that this server proposes a larger one to the next holder.
-- KEYS: the lock, its group's fence counter. ARGV: token; fence; this attempt's id; the fence in this server's vote.
-- Reply: nothing if the vote has been overtaken.
local lock = require('lib/lock')
local COUNTER, fence, attempt, voted = KEYS[2], ARGV[2], ARGV[3], ARGV[4]

if lock.isMine() then
  -- The vote may have expired, and a retry have taken the lock after other holders: this fence would be below theirs.
  local present = redis.call('HGET', lock.KEY, 'fence')
  if present ~= voted and present ~= fence then return {} end
  if tonumber(fence) > tonumber(redis.call('GET', COUNTER) or 0) then redis.call('SET', COUNTER, fence) end
  redis.call('HSET', lock.KEY, 'fence', fence, 'agreed', 1)
  lock.knownTo(attempt)
end
return lock.holder()
