-- Who waits for what, as members of a lexicographic sorted set: 'p', the item's position, a lane, and a rank, which
-- is the purchase's order and id.
--
-- The queue is never walked in search of a cart that fits. Each purchase is *parked* under one item that it takes, in
-- the lane of its quantity, so only the heads of lanes whose quantity is available can be due. Under its other items
-- it stands in lane 0, only to be counted. A cart of one line thus costs one member.
local key, bulk, carts = require('lib/keys').queue, require('lib/bulk'), require('lib/items').carts

-- Counting visits each lane, so a purchase that is parked in a later one also stands in lane 0.
local LAST_COUNTED_LANE = 8
local RANK_AT, ID_AT = 10, 22
local places = {}

local function laneStart(item, lane) return struct.pack('>c1I2I6', 'p', item.position, lane) end

places.laneStart = laneStart

function places.takesOneMember(quantity) return quantity <= LAST_COUNTED_LANE end

-- The starts of the lanes of each item that are counted. Adding a member may open one, so that forgets them.
local function findCountedLanes(item)
  local lanes, member = {}, places.firstFrom(item, 0, LAST_COUNTED_LANE)
  while member do
    lanes[#lanes + 1] = string.sub(member, 1, RANK_AT - 1)
    member = places.firstFrom(item, places.laneOf(member) + 1, LAST_COUNTED_LANE)
  end
  return lanes
end
local countedLanes = {}

local function forEachMember(purchase, cart, visit)
  local parked, rank = tonumber(purchase.parked or 1), purchase.order .. purchase.id
  for i = 1, #cart.takes do
    local take = cart.takes[i]
    if i == parked then visit(take.item, take.quantity, rank) end
    if i ~= parked or take.quantity > LAST_COUNTED_LANE then visit(take.item, 0, rank) end
  end
end

local function add(item, lane, rank)
  countedLanes[item] = nil
  redis.call('ZADD', key, 0, laneStart(item, lane) .. rank)
end

-- Adds members that the caller has made, each after a score of 0.
function places.addAll(scoredMembers)
  countedLanes = {}
  bulk.call('ZADD', key, scoredMembers)
end

local function remove(item, lane, rank) redis.call('ZREM', key, laneStart(item, lane) .. rank) end

-- Parks a purchase, which has its order, under one of its cart's `takes`, by index. Its record must be stored next.
function places.park(purchase, cart, index)
  purchase.parked = index > 1 and index or nil
  forEachMember(purchase, cart, add)
end

function places.remove(purchase)
  forEachMember(purchase, carts[purchase.cart], remove)
  purchase.parked = nil
end

function places.laneOf(member) return (struct.unpack('>I6', member, 4)) end

function places.rankOf(member) return string.sub(member, RANK_AT) end

function places.idOf(member) return string.sub(member, ID_AT) end

-- The first members of an item's lanes, from one lane to another.
function places.ofLanes(item, first, last, most)
  return redis.call('ZRANGE', key, '[' .. laneStart(item, first), '(' .. laneStart(item, last + 1), 'BYLEX',
    'LIMIT', 0, most)
end

function places.firstFrom(item, first, last) return places.ofLanes(item, first, last, 1)[1] end

-- The first members of one lane, up to a rank.
function places.upTo(item, lane, rank, most)
  local start = '[' .. laneStart(item, lane)
  return redis.call('ZRANGE', key, start, start .. rank, 'BYLEX', 'LIMIT', 0, most)
end

-- How many wait for an item ahead of a rank.
function places.countAhead(item, rank)
  countedLanes[item] = countedLanes[item] or findCountedLanes(item)
  local ahead = 0
  for _, start in ipairs(countedLanes[item]) do
    ahead = ahead + redis.call('ZLEXCOUNT', key, '[' .. start, '(' .. start .. rank)
  end
  return ahead
end

return places
