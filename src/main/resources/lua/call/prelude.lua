-- The start of every script. It takes two arguments off the end of ARGV, and sets `now` and `nowMicros`.
--
-- notAfter: past this time the sender may have given up on the call or sent it again, so it must not run.
-- marker: '1' when a WAIT follows, to write a replication marker. From Redis 7.2, WAIT covers only what its own
--   connection wrote, so a call that merely read another's write could be acknowledged too early. KEYS[1] must be a
--   hash, or absent.
local now, nowMicros
do
  local marker, notAfter, time = table.remove(ARGV), table.remove(ARGV), redis.call('TIME')
  nowMicros = time[1] * 1000000 + time[2]
  now = math.floor(nowMicros / 1000)
  if now > tonumber(notAfter) then return redis.error_reply(string.format('LATE %d', now)) end
  if marker == '1' then
    redis.call('HSET', KEYS[1], '\0marker', '')
    redis.call('HDEL', KEYS[1], '\0marker')
  end
end

-- Redis has no `require`. Script.java defines `runModule`, with each module that the script names.
local runModule
local loaded = {}
local function require(name)
  local module = loaded[name]
  if not module then
    module = runModule(name)
    loaded[name] = module
  end
  return module
end
