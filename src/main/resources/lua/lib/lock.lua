-- KEYS[1] is the lock: a hash that exists only while it is held. ARGV[1] is the caller's token.
--   token, fence: the grant
--   agreed: 0 while the fence is only this server's proposal to a quorum, and then 1
--   attempt: the one acquire that knows of the grant, and so may undo it; removed when another learns of it
local LOCK, TOKEN = KEYS[1], ARGV[1]
local lock = { KEY = LOCK, TOKEN = TOKEN }

function lock.isMine()
  return redis.call('HGET', LOCK, 'token') == TOKEN
end

-- Once a second attempt may have told its caller of the grant, neither may undo it.
function lock.knownTo(attempt)
  if redis.call('HGET', LOCK, 'attempt') ~= attempt then redis.call('HDEL', LOCK, 'attempt') end
end

-- The reply of every lock script: token, fence, milliseconds left and 1 if agreed, or nothing for a free lock.
function lock.holder()
  local token, fence, agreed = unpack(redis.call('HMGET', LOCK, 'token', 'fence', 'agreed'))
  return token and { token, fence, redis.call('PTTL', LOCK), tonumber(agreed) } or {}
end

return lock
