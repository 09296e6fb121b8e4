-- KEYS: the lock. ARGV: token, ttl.
--#include lock/holder
if isMine() then
  knownTo('a renewal')
  redis.call('PEXPIRE', LOCK, ARGV[2])
end
return holder()
