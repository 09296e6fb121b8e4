-- The events that a webhook has set aside because its endpoint keeps refusing them. They are fields of the sale's hash,
-- so they go with the sale. They hold no event's text, which is read from the feed again for each attempt.
--
-- 'aside:<id>/<subject>' is an entry, '<status> <since> <due> <seqs>'. The subject is a purchase's id, or empty for the
--   sale's own events. The first of the comma-separated seqs was refused, and the others wait for it.
-- These three exist only while there are entries:
-- 'aside:<id>' counts the events in them.
-- 'retry:<id>' is when to look for entries that are due.
-- 'sent:<id>' is how far the sender has come. The follower's own position stays behind, so a deletion waits.
local follower = require('lib/follower')
local key = KEYS[1]
local setAside = { LEAST_WAIT_MILLIS = 30000, UNTRIED = 'untried' }

local function integer(number) return string.format('%d', number) end

-- Returns the position to send from, the number of events set aside, and whether it is time to retry.
function setAside.progress(id)
  local sent, count, retryAt = unpack(redis.call('HMGET', key, 'sent:' .. id, 'aside:' .. id, 'retry:' .. id))
  if not count then return follower.position(id) or 0, 0, false end
  return tonumber(sent), tonumber(count), tonumber(retryAt) <= now
end

function setAside.setPosition(id, seq)
  if redis.call('HEXISTS', key, 'sent:' .. id) == 0 then return follower.setPosition(id, seq) end
  redis.call('HSET', key, 'sent:' .. id, integer(seq))
end

function setAside.retryAt(id, time)
  if redis.call('HEXISTS', key, 'retry:' .. id) == 1 then redis.call('HSET', key, 'retry:' .. id, integer(time)) end
end

function setAside.forgetTotals(id) redis.call('HDEL', key, 'aside:' .. id, 'sent:' .. id, 'retry:' .. id) end

function setAside.changeCount(id, change)
  if change == 0 then return end
  local position, count = setAside.progress(id)
  if count + change == 0 then
    setAside.forgetTotals(id)
    follower.setPosition(id, position)
    return
  end
  redis.call('HSET', key, 'aside:' .. id, integer(count + change), 'sent:' .. id, integer(position))
  redis.call('HSETNX', key, 'retry:' .. id, integer(now + setAside.LEAST_WAIT_MILLIS))
end

local function fieldOf(id, subject) return 'aside:' .. id .. '/' .. subject end

local function decode(subject, stored)
  local status, since, due, seqs = string.match(stored, '^(%S+) (%d+) (%d+) (.+)$')
  return { subject = subject, status = status, since = tonumber(since), due = tonumber(due), seqs = seqs,
    first = tonumber(string.match(seqs, '^%d+')) }
end

function setAside.get(id, subject)
  local stored = redis.call('HGET', key, fieldOf(id, subject))
  return stored and decode(subject, stored)
end

function setAside.put(id, entry)
  local stored = string.format('%s %d %d ', entry.status, entry.since, entry.due) .. entry.seqs
  redis.call('HSET', key, fieldOf(id, entry.subject), stored)
end

function setAside.remove(id, entry) redis.call('HDEL', key, fieldOf(id, entry.subject)) end

-- One step of an HSCAN. Returns the next cursor and some entries.
function setAside.scan(id, cursor)
  local prefix, entries = fieldOf(id, ''), {}
  local nextCursor, found = unpack(redis.call('HSCAN', key, cursor, 'MATCH', prefix .. '*', 'COUNT', 200))
  for i = 1, #found, 2 do entries[#entries + 1] = decode(string.sub(found[i], #prefix + 1), found[i + 1]) end
  return nextCursor, entries
end

return setAside
