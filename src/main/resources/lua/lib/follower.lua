-- What a sale knows of each follower of its feed, a sink or a webhook.
--
-- 'sink:<id>' is how far it has come. A failover that
-- loses an event loses every later position too, so one that is still there vouches for the feed up to it.
-- 'lease:<id>' says which of its copies is at work, and until when.
local key = require('lib/keys').sale
local follower = {}

-- False if it has none.
function follower.position(id)
  local stored = redis.call('HGET', key, 'sink:' .. id)
  return stored and tonumber(stored)
end

function follower.setPosition(id, seq) redis.call('HSET', key, 'sink:' .. id, string.format('%d', seq)) end

-- Takes or renews the lease, or with 0 gives it up. False if another copy has it.
function follower.lease(id, copy, millis)
  local field = 'lease:' .. id
  local holder, ends = string.match(redis.call('HGET', key, field) or '', '^(%S+) (%d+)$')
  if holder and holder ~= copy and tonumber(ends) > now then return false end
  if millis == 0 then
    redis.call('HDEL', key, field)
  else
    redis.call('HSET', key, field, string.format('%s %d', copy, now + millis))
  end
  return true
end

function follower.forget(id) redis.call('HDEL', key, 'sink:' .. id, 'lease:' .. id) end

return follower
