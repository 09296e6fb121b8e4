-- Changes a subject's first set-aside event. It does nothing if another is first by now, so it is safe to repeat.
-- ARGV: the sale's creation time, the follower's id, the subject, the seq, then 'remove', 'make-due', or 'postpone' and
--   the status of the attempt that failed.
-- Reply: 'ok', then after a removal the seq that is now first, if there is one.
local setAside = require('follow/lib/set-aside')
local sale, refusal = require('lib/sale').find(ARGV[1])
if not sale then return refusal end

local LONGEST_WAIT_MILLIS = 3600000

local id, change = ARGV[2], ARGV[5]
local entry = setAside.get(id, ARGV[3])
if not entry or entry.first ~= tonumber(ARGV[4]) then return { 'ok' } end

if change == 'postpone' then
  local wait = math.min(math.max(math.floor((now - entry.since) / 2), setAside.LEAST_WAIT_MILLIS), LONGEST_WAIT_MILLIS)
  entry.status, entry.due = ARGV[6], now + wait
  setAside.put(id, entry)
  return { 'ok' }
end

local reply = { 'ok' }
if change == 'remove' then
  setAside.changeCount(id, -1)
  entry.seqs = string.match(entry.seqs, '^%d+,(.+)$')
  if not entry.seqs then
    setAside.remove(id, entry)
    return reply
  end
  entry.status, entry.since, reply[2] = setAside.UNTRIED, now, tonumber(string.match(entry.seqs, '^%d+'))
end
entry.due = now
setAside.put(id, entry)
setAside.retryAt(id, now)
return reply
