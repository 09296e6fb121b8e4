-- Finds the lanes whose carts may fit, earliest first, without ever walking the queue.
--
-- A lane is *parked* in the *group* of one item and the quantity that its cart takes of it, if possible an item that it
-- lacks. A group whose quantity is available has an *offer*. Parked lanes and offers are lines, in the order of their
-- earliest purchase. Both are only hints: one may be earlier than the truth, or left over, and is put right when met.
--
-- When an item gains units, the groups that now fit must get offers. Until they have, the item is *awake*.
-- A lane that has been reached through an offer is *active*: it is in a heap in memory, and is parked again at the end.
local key, stock, carts = require('lib/keys').lanes, require('lib/stock'), require('lib/carts')
local line, heap = require('lib/queue/line'), require('lib/queue/heap')

local GROUP, GROUP_LENGTH = '>I2I6', 8 -- an item's position, and a quantity
local offers = {}

local function groupOf(tx, item, quantity)
  local queue, name = tx.queue, struct.pack(GROUP, item.position, quantity)
  local group = line.of(tx, queue.generation .. 'g' .. name)
  if not group.name then
    group.name, group.item, group.quantity = name, item, quantity
    queue.groupsOf[item] = queue.groupsOf[item] or {}
    table.insert(queue.groupsOf[item], group)
  end
  return group
end

local function isAvailable(group) return group.quantity <= group.item.available and group.item.paused == 0 end

local function offersLine(tx) return line.of(tx, tx.queue.generation .. 'o') end

local function offer(tx, group, first)
  local all = offersLine(tx)
  line.add(tx, all, all.prefix .. struct.pack(line.ORDER, first.round, first.number) .. group.name)
end

-- Parks a lane under what it lacks, or else under what will most likely run out first.
function offers.park(tx, lane, head)
  local cart = lane.cart
  local chosen, leastSpare = carts.lack(cart), math.huge
  for i = 1, chosen and 0 or #cart do
    local spare = cart[i].item.available - cart[i].item.wanted
    if spare < leastSpare then chosen, leastSpare = cart[i], spare end
  end
  local group = groupOf(tx, chosen.item, chosen.taken)
  line.add(tx, group, group.prefix .. struct.pack(line.ORDER, head.round, head.number) .. cart.bytes)
  if isAvailable(group) then offer(tx, group, head) end
  lane.head, tx.work = nil, tx.work + 3 + #cart / 10
end

local function isLater(a, b) return a.round > b.round or a.round == b.round and a.number > b.number end
offers.isLater = isLater

function offers.first(tx) return line.first(tx, offersLine(tx)) end

-- Parks the lanes that have a new head. A join adds a hint at most, and never undoes work that is under way.
function offers.parkEntered(tx)
  if not tx.queue.entered[1] then return end
  for _, earliest in ipairs(tx.queue.entered) do
    for _, lane in ipairs(earliest.lanes) do
      local stored, head = line.firstStored(tx, lane), lane.head
      if not stored or isLater(stored, earliest) then offers.park(tx, lane, earliest) end
      lane.head = head
    end
  end
  tx.queue.entered = {}
end

-- Gives an offer to one more group of an item that is awake. Answers false if none is.
function offers.wake(tx)
  local item, queue = tx.freed[#tx.freed], tx.queue
  if not item then
    if queue.wakesRead >= #tx.wakes then return false end
    local position, from = struct.unpack(GROUP, tx.wakes, queue.wakesRead + 1)
    queue.wakesRead = queue.wakesRead + GROUP_LENGTH
    stock.free(tx, stock.item(tx, position), from)
    return true
  end
  local prefix, from = queue.generation .. 'g', item.freeFrom
  local found = item.paused == 0 and from <= item.available and redis.call('ZRANGE', key,
    '[' .. prefix .. struct.pack(GROUP, item.position, from),
    '(' .. prefix .. struct.pack(GROUP, item.position, item.available + 1), 'BYLEX', 'LIMIT', '0', '1')[1]
  local last = item.available
  if found then
    local _, quantity, round, number = struct.unpack('>I2I6I2I6', found, #prefix + 1)
    offer(tx, groupOf(tx, item, quantity), { round = round, number = number })
    last = quantity
  end
  -- Redis does not yet know what this call has parked.
  for _, group in ipairs(queue.groupsOf[item] or {}) do
    local first = (group.fresh[1] or group.added[1]) and group.quantity >= from and group.quantity <= last
      and isAvailable(group) and line.first(tx, group)
    if first then offer(tx, group, first) end
  end
  item.freeFrom, tx.work = last < item.available and last + 1 or nil, tx.work + 3
  if not item.freeFrom then tx.freed[#tx.freed] = nil end
  return true
end

-- Makes a lane active if its cart fits, or else parks it. A lane that is empty is dropped.
function offers.activate(tx, lane)
  local head = line.first(tx, lane)
  if head and carts.lack(lane.cart) then return offers.park(tx, lane, head) end
  if head and head ~= lane.head then heap.push(tx.queue.active, head) end
  lane.head = head
end

-- Follows the earliest offer, unless it is later than the node `bound`. Answers whether there was one to follow.
function offers.follow(tx, bound)
  local all = offersLine(tx)
  local first = line.first(tx, all)
  if not first or bound and isLater(first, bound) then return false end
  line.remove(tx, first.member)
  tx.work = tx.work + 3
  local position, quantity = struct.unpack(GROUP, first.member, #all.prefix + line.ORDER_LENGTH + 1)
  local group = groupOf(tx, stock.item(tx, position), quantity)
  local parked = isAvailable(group) and line.first(tx, group)
  if not parked then return true end

  line.remove(tx, parked.member)
  local cart = carts.of(tx, string.sub(parked.member, #group.prefix + line.ORDER_LENGTH + 1))
  local lane = line.of(tx, tx.queue.generation .. require('lib/queue/places').laneName(cart.bytes))
  lane.cart = cart
  offers.activate(tx, lane)
  local following = line.first(tx, group)
  if following then offer(tx, group, following) end
  return true
end

-- Leaves what is in memory as hints for the next call.
function offers.flush(tx)
  offers.parkEntered(tx)
  for _, node in ipairs(tx.queue.active) do
    local head = node.line.head == node and line.first(tx, node.line)
    if head then offers.park(tx, node.line, head) end
  end
  local wakes = { string.sub(tx.wakes, tx.queue.wakesRead + 1) }
  for i, item in ipairs(tx.freed) do wakes[i + 1] = struct.pack(GROUP, item.position, item.freeFrom) end
  wakes = table.concat(wakes)
  if wakes ~= tx.wakes then require('lib/transaction').set(tx, 'wakes', wakes) end
end

return offers
