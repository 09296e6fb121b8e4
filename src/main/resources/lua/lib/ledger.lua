-- One call's view of a sale's purchases. Only `transfer` changes a count, only `record` changes a purchase, and
-- only `commit` writes. Redis does not roll a script back, so nothing may fail once `commit` has begun.
local storedItems, purchases, requests = hash(ITEMS), hash(PURCHASES), hash(REQUESTS)
local records = purchases.values
local items = memoized(function(sku) return storedItems.values[sku] and decodeItem(storedItems.values[sku]) end)
local linesOf = memoized(decodeCart)
local changedItems, totals, linesMoved = {}, { available = 0, held = 0, sold = 0 }, 0
local events, eventCount, holdsDue = {}, 0, memoized(function() return {} end)

local COUNTER = { [NEW] = 'available', [HELD] = 'held', [CONFIRMED] = 'sold', [CANCELLED] = 'available',
  [EXPIRED] = 'available' }
local OWNED = { held = 1, sold = 1 }
local plainEventHeads = memoized(function(was) return pack(EVENT_HEAD, PURCHASE_CHANGED, was, '', '', 0) end)

-- Moves a cart's units between counters. With no `to`, they leave the stock.
local function transfer(cart, buyer, from, to)
  local lines = linesOf[cart]
  local gain = buyer == '' and 0 or (OWNED[to] or 0) - (OWNED[from] or 0)
  for i = 1, #lines do
    local sku, quantity = lines[i].sku, lines[i].quantity
    local item = items[sku]
    changedItems[sku], item[from], totals[from] = item, item[from] - quantity, totals[from] - quantity
    if to then item[to], totals[to] = item[to] + quantity, totals[to] + quantity end
    if gain ~= 0 then addUnitsOwned(buyer, sku, gain * quantity) end
  end
  linesMoved = linesMoved + #lines
end

-- Stores a purchase as it now is, with its event and, if it is held, its deadline.
local function record(purchase, eventHead)
  purchase.updatedAt = now
  local id, state = purchase.id, encodeState(purchase)
  purchases.set(id, purchase.head .. state)
  eventCount = eventCount + 1
  events[eventCount] = eventHead .. id .. state
  if purchase.status == HELD then
    local due = holdsDue[purchase.expiresAt]
    due[#due + 1] = id
  end
end

-- Gives a purchase a status, and its whole cart the counter that goes with it.
local function move(purchase, status, reason)
  local was = purchase.status
  if COUNTER[was] ~= COUNTER[status] then transfer(purchase.cart, purchase.buyer, COUNTER[was], COUNTER[status]) end
  if status == CONFIRMED then purchase.expiresAt, purchase.confirmedAt = 0, now end
  purchase.status = status
  record(purchase, reason and pack(EVENT_HEAD, PURCHASE_CHANGED, was, reason, '', 0) or plainEventHeads[was])
end

-- Finds a purchase. An overdue hold is expired on sight, so that a replica with a slower clock cannot revive it.
local function settled(id)
  local purchase = records[id] and decodeRecord(id, records[id])
  if purchase and purchase.status == HELD and purchase.expiresAt <= now then move(purchase, EXPIRED) end
  return purchase
end

-- An entry begins with its deadline, so that two deadlines for the same ids never replace one another.
local function expect(deadline, ids)
  redis.call('ZADD', DEADLINES, deadline, pack('>I6', deadline) .. ids)
end

local function commit()
  if eventCount == 0 then return end
  for sku, item in pairs(changedItems) do storedItems.set(sku, encodeItem(item)) end
  callInSlices('RPUSH', FEED, events)
  storedItems.flush()
  purchases.flush()
  buyers.flush()
  requests.flush()
  -- The totals can pass 2^53, so Redis does their arithmetic.
  for counter, change in pairs(totals) do
    if change ~= 0 then redis.call('HINCRBY', SALE, counter, string.format('%d', change)) end
  end
  for deadline, ids in pairs(holdsDue) do expect(deadline, table.concat(ids)) end
end
