-- What the steps of a migration share. See store/migration/Migration.java.
--
-- KEYS: the sale's keys, and then those that only formats 1 and 2 have.
-- ARGV begins with the runner's id, and the progress that the runner believes the sale to have.
local keys = require('lib/keys')

local LEASE_MILLIS, FIRST_OLD = 2000, #KEYS - 4
local run = { old = { items = KEYS[FIRST_OLD], purchases = KEYS[FIRST_OLD + 1], buyers = KEYS[FIRST_OLD + 2],
  feed = KEYS[FIRST_OLD + 3], queue = KEYS[FIRST_OLD + 4] } }

-- The lease only saves work. It is the check of the progress that keeps a step from being done twice.
function run.lease() return require('lib/follower').lease('migration', ARGV[1], LEASE_MILLIS) end

function run.endLease() require('lib/follower').forget('migration') end

function run.refusal()
  return (redis.call('HGET', keys.sale, 'migration') ~= ARGV[2] or not run.lease()) and { 'overtaken' }
end

-- Redis does not roll a script back, so an ACL that lacks this command must stop a step before it has written.
function run.checkMayTrim() redis.call('LTRIM', run.old.feed, 0, -1) end

return run
