-- The queue's rule: while the sale is open, each turn goes to the earliest waiting purchase whose whole cart fits.
local STATUS, keys, sale = require('lib/format/status'), require('lib/keys'), require('lib/sale')
local ledger, deadlines, carts = require('lib/ledger'), require('lib/deadlines'), require('lib/items').carts
local lack = require('lib/checks').lack
local draw, places, offers = require('lib/queue/draw'), require('lib/queue/places'), require('lib/queue/offers')

-- In lines and steps, about 3 ms. The sweeper does the rest.
local BUDGET, RUN = 330, 32
local budgetLeft, offered, mayHaveOffers, heldBefore = BUDGET, {}, true, nil
local turns = {}

-- Whether maxHeld cart units are held, so that no turn starts.
local function arePaced()
  if not sale.rules.maxHeld then return false end
  if not heldBefore then
    local held, heldUsed = unpack(redis.call('HMGET', keys.sale, 'held', 'heldUsed'))
    heldBefore = held - (heldUsed or 0)
  end
  return heldBefore + ledger.totals.held - ledger.totals.heldUsed >= tonumber(sale.rules.maxHeld)
end

local function mayStart() return sale.state() == 'open' and not arePaced() end

-- Notes that an item may have turns to give.
function turns.offer(item)
  if offered[item] then return end
  offered[item], mayHaveOffers = true, true
  offers.add(item, 1, offers.UNEXAMINED)
end

-- Parks a purchase under what it lacks, or else under what will most likely run out first.
function turns.park(purchase, cart)
  local takes, index = cart.takes, lack(cart)
  if not index then
    local leastSpare = math.huge
    for i = 1, #takes do
      local spare = takes[i].item.available - takes[i].item.wanted
      if spare < leastSpare then index, leastSpare = i, spare end
    end
    turns.offer(takes[index].item)
  end
  places.park(purchase, cart, index)
end

local function serveOrPassOver(purchase)
  local cart = carts[purchase.cart]
  places.remove(purchase)
  budgetLeft = budgetLeft - 1 - #cart.takes
  if lack(cart) then
    turns.park(purchase, cart)
    return ledger.annotate(purchase)
  end
  local seconds = tonumber(sale.rules.turnSeconds or sale.rules.holdSeconds)
  purchase.heldAt, purchase.expiresAt = now, now + seconds * 1000
  ledger.move(purchase, seconds > 0 and STATUS.HELD or STATUS.CONFIRMED, { turn = true })
end

-- Offers the first of an item's lanes, from one to another, whose quantity is available. Answers that lane.
local function offerLane(item, first, last)
  local head = first <= item.available and places.firstFrom(item, first, math.min(last, item.available))
  if not head then return end
  offers.add(item, places.laneOf(head), places.rankOf(head))
  return places.laneOf(head)
end

local function followFirstOffer()
  local item, lane, rank, nextRank = offers.takeFirst()
  budgetLeft = budgetLeft - 1
  if not item then
    mayHaveOffers = false
  elseif rank == offers.UNEXAMINED then
    offered[item], lane = nil, offerLane(item, lane, item.available)
    if lane and lane < item.available then offers.add(item, lane + 1, rank) end
  else
    for _, member in ipairs(places.upTo(item, lane, nextRank, RUN)) do
      if lane > item.available or budgetLeft <= 0 or arePaced() then break end
      serveOrPassOver(ledger.read(places.idOf(member)))
    end
    offerLane(item, lane, lane)
  end
end

-- Records the draw if it is due, and hands out turns within the call's budget.
function turns.give()
  if not draw.isDone() and sale.state() == 'open' then draw.record() end
  if next(ledger.freed) then
    for _, item in pairs(ledger.freed) do turns.offer(item) end
    ledger.freed = {}
  end
  while mayHaveOffers and budgetLeft > 0 and mayStart() do followFirstOffer() end
end

-- Ends a call. If turns are still due, `areLeft` says so and the sweeper is called.
function turns.finish()
  turns.give()
  turns.areLeft = mayHaveOffers and mayStart() and offers.exist()
  if turns.areLeft then deadlines.at(turns.dueSince or now) end
end

-- Calls the sweeper for the opening, in case no request comes then.
function turns.awaitOpening()
  if now < sale.rules.opensAt then deadlines.at(sale.rules.opensAt) end
end

-- Refuses to take these units if that would pass somebody. A newcomer is also held to the queue's pace.
function turns.refusal(wanted, isNewcomer)
  if isNewcomer and arePaced() then return { 'others-waiting' } end
  for _, take in ipairs(wanted.takes) do
    -- With no offer left, no waiting cart fits.
    if mayHaveOffers and take.item.wanted > 0 then
      mayHaveOffers = offers.exist()
      if mayHaveOffers and require('lib/queue/passing')(take.item) then return { 'others-waiting' } end
    end
  end
end

return turns
