-- Adds events to the sale's feed. One call's events are stored as one block of a stream: see docs/stored-format.md.
--
-- An event of a purchase is a *stamp* and the purchase's id. It has no personal text, so erasing never touches it. Most
-- events of a call have the same stamp, which is then stored once.
local SAME = '\0'
local feed = {}

-- Kind, previous status, status, whether it is paid, ends, carts, extra (see lib/format/record), and the event's notes.
function feed.stamp(p, kind, was, notes)
  return struct.pack('>BBBBI6I2c0I2c0I2c0', kind, was, p.status, p.payment == '' and 0 or 1, p.ends, #p.carts, p.carts,
    #p.extra, p.extra, #notes, notes)
end

function feed.append(tx, p, kind, was, notes)
  local events, isPaid, stamp = tx.events, p.payment ~= '', SAME
  local last, size = events.last, events.size + 2
  local isSame = last and last[1] == kind and last[2] == was and last[3] == p.status and last[4] == isPaid
    and last[5] == p.ends and last[6] == p.carts and last[7] == p.extra and last[8] == notes
  if not isSame then
    stamp = feed.stamp(p, kind, was, notes)
    events.last = { kind, was, p.status, isPaid, p.ends, p.carts, p.extra, notes }
  end
  events[size - 1], events[size], events.size, tx.seq = stamp, p.id, size, tx.seq + 1
end

local function appendBytes(tx, head, rest, count)
  local events = tx.events
  events[events.size + 1], events[events.size + 2] = head, rest
  events.size, events.last, tx.seq = events.size + 2, false, tx.seq + count
end

-- Events with one stamp, for ids[first] to ids[last].
function feed.appendAll(tx, stamp, ids, first, last)
  appendBytes(tx, stamp, table.concat(ids, SAME, first, last), last - first + 1)
end

function feed.appendOfSale(tx, kind, fields) appendBytes(tx, struct.pack('>BI4', kind, #fields), fields, 1) end

function feed.flush(tx)
  tx.mark = string.format('%d-%d', tx.seq, nowMicros)
  -- A block begins with the time of its events.
  redis.call('XADD', require('lib/keys').events, tx.mark, 'e', struct.pack('>BI6', 1, now) .. table.concat(tx.events))
end

return feed
