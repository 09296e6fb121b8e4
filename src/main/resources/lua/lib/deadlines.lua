-- When the sweeper must look at the sale. An entry is a time and the ids of holds that end then. With no ids, other
-- work may be due then. Entries are only hints: the records decide. Each begins with its time, so that two times for
-- the same ids never replace one another.
local key = require('lib/keys').deadlines

local deadlines = {}

local function pending(tx)
  tx.deadlines = tx.deadlines or { added = {}, dropped = 0 }
  return tx.deadlines
end

-- Calls the sweeper for a time. Answers the list to which the ids of holds that end then are added.
function deadlines.at(tx, time)
  local added = pending(tx).added
  added[time] = added[time] or {}
  return added[time]
end

-- The earliest stored entry that this call has not dropped: its time, and its ids as one text.
function deadlines.first(tx)
  local dropped = pending(tx).dropped
  local entry = redis.call('ZRANGE', key, dropped, dropped)[1]
  if entry and entry ~= '' then return struct.unpack('>I6', entry), string.sub(entry, 7) end
end

function deadlines.dropFirst(tx) tx.deadlines.dropped = tx.deadlines.dropped + 1 end

-- The earliest time of all, those that this call added included.
function deadlines.next(tx)
  local known = pending(tx)
  known.first = known.first or deadlines.first(tx) or math.huge
  local earliest = known.first
  for time in pairs(known.added) do earliest = math.min(time, earliest) end
  return earliest
end

function deadlines.flush(tx)
  local known = tx.deadlines
  if known.dropped > 0 then redis.call('ZREMRANGEBYRANK', key, 0, known.dropped - 1) end
  for time, ids in pairs(known.added) do
    redis.call('ZADD', key, string.format('%d', time), struct.pack('>I6', time) .. table.concat(ids))
  end
end

return deadlines
