-- A line is the members of the queue's sorted set that share a prefix. After the prefix comes a member's order: its
-- round in 2 bytes and its number in 6. What follows that depends on the line.
--
-- A call sees its own changes, but writes them only in `flush`. A member is handed out as a node:
-- {line, member, round, number}.
local key, heap = require('lib/keys').lanes, require('lib/queue/heap')

local ORDER, LONGEST_RUN = '>I2I6', 64
local line = { ORDER = ORDER, ORDER_LENGTH = 8 }

function line.of(tx, prefix)
  local lines = tx.queue.lines
  -- stored: a run of members from Redis, read up to `at`. fresh and added: this call's, as text and as a heap.
  lines[prefix] = lines[prefix]
    or { prefix = prefix, stored = {}, at = 1, run = 1, hasMore = true, fresh = {}, added = {} }
  return lines[prefix]
end

function line.add(tx, l, member)
  tx.queue.changes[member], l.fresh[#l.fresh + 1] = true, member
end

function line.remove(tx, member) tx.queue.changes[member] = false end

-- Up to `most` stored members, from the start or after a given one. No round begins with the byte 255.
local function read(tx, l, after, most)
  tx.work = tx.work + 1
  return redis.call('ZRANGE', key, after and '(' .. after or '[' .. l.prefix, '(' .. l.prefix .. '\255', 'BYLEX',
    'LIMIT', '0', most)
end

local function nodeOf(l, member)
  local round, number = struct.unpack(ORDER, member, #l.prefix + 1)
  return { line = l, member = member, round = round, number = number }
end

-- The first member that was there before this call, and that it has not touched.
function line.firstStored(tx, l)
  local changes = tx.queue.changes
  while true do
    local member = l.stored[l.at]
    if member and changes[member] == nil then
      if not l.front or l.front.member ~= member then l.front = nodeOf(l, member) end
      return l.front
    elseif member then
      l.at = l.at + 1
    elseif l.hasMore then
      l.run = math.min(2 * l.run, LONGEST_RUN)
      l.stored, l.at = read(tx, l, l.stored[#l.stored], l.run), 1
      l.hasMore = #l.stored == l.run
    else
      return nil
    end
  end
end

function line.first(tx, l)
  local added, stored = l.added, line.firstStored(tx, l)
  if l.fresh[1] then
    for _, member in ipairs(l.fresh) do heap.push(added, nodeOf(l, member)) end
    l.fresh = {}
  end
  while added[1] and not tx.queue.changes[added[1].member] do heap.pop(added) end
  local own = added[1]
  return own and (not stored or heap.isBefore(own, stored)) and own or stored
end

-- All members in any order, or nothing if there may be `most` or more.
function line.all(tx, l, most)
  local stored, members, changes = read(tx, l, nil, most), {}, tx.queue.changes
  line.first(tx, l)
  if #stored + #l.added >= most then return end
  for _, member in ipairs(stored) do members[#members + 1] = changes[member] == nil and member or nil end
  for _, node in ipairs(l.added) do members[#members + 1] = changes[node.member] and node.member or nil end
  return members
end

function line.flush(tx)
  local added, removed, addedSize, removedSize = {}, {}, 0, 0
  for member, isThere in pairs(tx.queue.changes) do
    if isThere then
      added[addedSize + 1], added[addedSize + 2], addedSize = '0', member, addedSize + 2
    else
      removed[removedSize + 1], removedSize = member, removedSize + 1
    end
  end
  require('lib/hash').inSlices('ZADD', key, added)
  require('lib/hash').inSlices('ZREM', key, removed)
end

return line
