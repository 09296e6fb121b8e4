-- KEYS: the lock, its group's fence counter.
-- ARGV: token; ttl; this attempt's id; 1 to take a free lock; 1 if this server decides alone, 0 if it only votes.
local lock = require('lib/lock')
local COUNTER, ttl, attempt, mayTake, alone = KEYS[2], ARGV[2], ARGV[3], ARGV[4] == '1', ARGV[5]

if lock.isMine() and redis.call('HGET', lock.KEY, 'agreed') == '1' then
  lock.knownTo(attempt)
elseif lock.isMine() then
  -- A vote that an earlier try has yet to give back. If nobody answered for it, it would block others until it expired.
  redis.call('HSET', lock.KEY, 'attempt', attempt)
elseif mayTake and redis.call('EXISTS', lock.KEY) == 0 then
  -- The counter keeps fences rising when the clock goes back, and the clock when the counter is lost.
  local time = redis.call('TIME')
  local fence = string.format('%d', math.max((redis.call('GET', COUNTER) or 0) + 1, time[1] * 1000000 + time[2]))
  redis.call('SET', COUNTER, fence)
  redis.call('HSET', lock.KEY, 'token', lock.TOKEN, 'fence', fence, 'agreed', alone, 'attempt', attempt)
  redis.call('PEXPIRE', lock.KEY, ttl)
end
return lock.holder()
