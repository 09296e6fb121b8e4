-- The lanes that may hold a purchase whose cart fits, earliest first, as members of the queue's sorted set: 'o', a
-- rank that is no later than the lane's head, the lane, and the item's SKU. They outlast a call, so turns can be
-- handed out a few at a time, and in one order across all items.
--
-- Every waiting purchase either lacks the item that it is parked under, or is in a lane that has an offer.
local key, items = require('lib/keys').queue, require('lib/items')

local LAYOUT = '>c1c28I6'
local offers = {
  -- Before every rank. Such an offer stands for all of an item's lanes from its own on.
  UNEXAMINED = string.rep('!', 28),
  AFTER_ALL = '~',
}

function offers.add(item, lane, rank)
  redis.call('ZADD', key, 0, struct.pack(LAYOUT, 'o', rank, lane) .. item.sku)
end

local function earliest(most) return redis.call('ZRANGE', key, '[o', '(p', 'BYLEX', 'LIMIT', 0, most) end

function offers.exist() return #earliest(1) > 0 end

-- The items on offer, by SKU; or nothing if there are this many offers, or more.
function offers.itemsIfFewerThan(limit)
  local all, offered = earliest(limit), {}
  if #all == limit then return end
  for _, offer in ipairs(all) do
    local sku = string.sub(offer, struct.size(LAYOUT) + 1)
    offered[sku] = items.bySku[sku]
  end
  return offered
end

-- Removes the earliest offer. Answers its item, lane and rank, and the rank of the one after it.
function offers.takeFirst()
  local first, second = unpack(earliest(2))
  if not first then return end
  redis.call('ZREM', key, first)
  local _, rank, lane, skuAt = struct.unpack(LAYOUT, first)
  local nextRank = second and select(2, struct.unpack(LAYOUT, second)) or offers.AFTER_ALL
  return items.bySku[string.sub(first, skuAt)], lane, rank, nextRank
end

return offers
