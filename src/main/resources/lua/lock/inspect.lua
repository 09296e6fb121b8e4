-- KEYS: the lock.
local lock = require('lib/lock')
return lock.holder()
