-- Adds events to the sale's feed. One call's events are stored as one block of a stream: see docs/stored-format.md.
local SAME, TIME = '\0', 1
local feed = {}

-- An event of a purchase. Most events of a call have the same stamp, which is then stored once.
function feed.append(tx, stamp, id)
  local events = tx.events
  local size = events.size + 2
  events[size - 1], events[size] = stamp == events.stamp and SAME or stamp, id
  events.size, events.stamp, tx.seq = size, stamp, tx.seq + 1
end

function feed.appendOfSale(tx, kind, fields)
  tx.events.stamp = nil
  feed.append(tx, struct.pack('>BI4', kind, #fields), fields)
end

function feed.flush(tx)
  tx.mark = string.format('%d-%d', tx.seq, nowMicros)
  local block = struct.pack('>BI6', TIME, now) .. table.concat(tx.events)
  redis.call('XADD', require('lib/keys').events, tx.mark, 'e', block)
end

return feed
