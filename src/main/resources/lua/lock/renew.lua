-- KEYS: the lock. ARGV: token, ttl.
local lock = require('lib/lock')
if lock.isMine() then
  lock.knownTo('a renewal')
  redis.call('PEXPIRE', lock.KEY, ARGV[2])
end
return lock.holder()
