-- One call's view of a sale's purchases. Only `transfer` changes a count, only `store` changes a purchase, and
-- only `commit` writes. Redis does not roll a script back, so nothing may fail once `commit` has begun.
local storedItems, purchases, requests = hash(ITEMS), hash(PURCHASES), hash(REQUESTS)
local records = purchases.values
local items = memoized(function(sku) return storedItems.values[sku] and decodeItem(storedItems.values[sku]) end)
local linesOf = memoized(decodeCart)
local changedItems, totals, linesMoved = {}, { available = 0, held = 0, sold = 0 }, 0
local events, eventCount, holdsDue = {}, 0, memoized(function() return {} end)

local COUNTER = { [HELD] = 'held', [CONFIRMED] = 'sold', [CANCELLED] = 'available', [EXPIRED] = 'available' }
local OWNED = { held = 1, sold = 1 }

-- Moves a cart's units between counters. With no `to`, they leave the stock.
local function transfer(lines, buyer, from, to)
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

-- Stores a purchase's record and event, and the deadline of a hold.
local function store(id, deadline, bytes, event)
  purchases.set(id, bytes)
  eventCount = eventCount + 1
  events[eventCount] = event
  if deadline then
    local due = holdsDue[deadline]
    due[#due + 1] = id
  end
end

local function record(purchase, eventHead)
  purchase.updatedAt = now
  local id, state = purchase.id, encodeState(purchase)
  store(id, purchase.status == HELD and purchase.expiresAt, purchase.head .. state, eventHead .. id .. state)
end

-- Gives a purchase a status, and its whole cart the counter that goes with it.
local function move(purchase, status, reason)
  local was = purchase.status
  local from, to = COUNTER[was], COUNTER[status]
  if from ~= to then transfer(linesOf[purchase.cart], purchase.buyer, from, to) end
  if status == CONFIRMED then purchase.expiresAt, purchase.confirmedAt = 0, now end
  purchase.status = status
  record(purchase, pack(EVENT_HEAD, PURCHASE_CHANGED, was, reason or '', '', 0))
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
