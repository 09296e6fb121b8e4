-- When the sweeper must look at the sale. An entry is a time and the ids of holds that end then, or no ids if turns
-- may be due then. Entries are only hints: the records decide. Each begins with its time, so that two times for the
-- same ids never replace one another.
local key = require('lib/keys').deadlines

local added, dropped = {}, 0
local deadlines = {}

-- The list of the ids to add at a time. While it is empty, the sweeper comes to hand out turns.
function deadlines.at(time)
  local ids = added[time]
  if not ids then
    ids = {}
    added[time] = ids
  end
  return ids
end

function deadlines.add(time, id) table.insert(deadlines.at(time), id) end

-- The earliest entry that this call has not dropped: its time, and its ids as one text.
function deadlines.first()
  local entry, time = unpack(redis.call('ZRANGE', key, dropped, dropped, 'WITHSCORES'))
  if entry and entry ~= '' then return tonumber(time), string.sub(entry, 7) end
end

function deadlines.dropFirst() dropped = dropped + 1 end

-- The earliest time of all, those that this call added included.
function deadlines.next()
  local earliest = deadlines.first()
  for time in pairs(added) do earliest = math.min(time, earliest or time) end
  return earliest
end

function deadlines.flush()
  if dropped > 0 then redis.call('ZREMRANGEBYRANK', key, 0, dropped - 1) end
  for time, ids in pairs(added) do redis.call('ZADD', key, time, struct.pack('>I6', time) .. table.concat(ids)) end
end

return deadlines
