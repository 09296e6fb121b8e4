-- One call's view of a sale's units and purchases. Only this moves a unit, every change to a purchase leaves an
-- event, and nothing is written before `commit`.
local bulk, keys, STATUS = require('lib/bulk'), require('lib/keys'), require('lib/format/status')
local codec, feed, deadlines = require('lib/format/purchase'), require('lib/feed'), require('lib/deadlines')
local items, owners = require('lib/items'), require('lib/owners')

local HELD, CONFIRMED, WAITING = STATUS.HELD, STATUS.CONFIRMED, STATUS.WAITING
local COUNTER = { [HELD] = 'held', [CONFIRMED] = 'sold' } -- in any other status the units are available
local OWNED = { [HELD] = 1, [CONFIRMED] = 1, [WAITING] = 1 }

local purchases, carts, changedItems = bulk.hash(keys.purchases), items.carts, items.changed
-- Changes to the sale's own counters. heldUsed is the part of held that no cart names; waiting counts purchases.
local totals = { available = 0, held = 0, sold = 0, heldUsed = 0, waiting = 0 }
-- work: about how many lines the call has handled, for budgets. freed: the items, wanted by somebody, that have
-- gained units since the queue last looked.
local ledger = { records = purchases.values, totals = totals, work = 0, freed = {} }

local function noteFreed(item)
  if item.wanted > 0 then ledger.freed[item.sku] = item end
end

-- Moves a cart's units between counters. With no `to`, they leave the stock.
local function transfer(cart, from, to)
  local takes, units = cart.takes, cart.units + cart.usedUnits
  for i = 1, #takes do
    local item, quantity = takes[i].item, takes[i].quantity
    changedItems[item.sku], item[from] = item, item[from] - quantity
    if to then item[to] = item[to] + quantity end
    if to == 'available' then noteFreed(item) end
  end
  totals[from], ledger.work = totals[from] - units, ledger.work + #takes
  if to then totals[to] = totals[to] + units end
  if cart.used then
    totals.heldUsed = totals.heldUsed + (to == 'held' and cart.usedUnits or from == 'held' and -cart.usedUnits or 0)
  end
end

local function want(cart, sign)
  for _, take in ipairs(cart.takes) do
    changedItems[take.sku], take.item.wanted = take.item, take.item.wanted + sign * take.quantity
  end
  totals.waiting, ledger.work = totals.waiting + sign, ledger.work + #cart.takes
end

local function own(purchase, cart, sign, waits)
  if purchase.buyer ~= '' and (sign ~= 0 or waits ~= nil) then owners.add(purchase.buyer, cart, sign, waits) end
  if purchase.identities and sign ~= 0 then
    for _, identity in ipairs(owners.ofIdentities[purchase.identities]) do
      owners.add(identity.key, cart, sign, false)
      ledger.work = ledger.work + #cart.takes
    end
  end
end

-- Takes a cart from one status to another, in every count.
local function recount(purchase, cart, was, status)
  local from, to = COUNTER[was] or 'available', COUNTER[status] or 'available'
  if from ~= to then transfer(cart, from, to) end
  local waits
  if was == WAITING or status == WAITING then
    waits = status == WAITING
    want(cart, waits and 1 or -1)
  end
  own(purchase, cart, (OWNED[status] or 0) - (OWNED[was] or 0), waits)
end

-- Stores a purchase with its event. `notes` may have a reason, an actor, turn, presale, a previousCart, and the cart
-- that was refunded with restock. The event names what the carts use, so that it can be counted by itself.
local function record(purchase, was, notes)
  purchase.updatedAt = now
  local bytes, state, fields = codec.encode(purchase)
  local used, previous = carts[notes.refunded or purchase.cart].used, notes.previousCart
  if used or previous or notes.actor or notes.turn or notes.presale then
    local field = require('lib/format/fields').encode
    fields = fields .. field('actor', notes.actor) .. field('turn', notes.turn) .. field('presale', notes.presale)
      .. field('used', used) .. field('previousCart', previous)
      .. field('previousUsed', previous and carts[previous].used)
  end
  purchases:set(purchase.id, bytes)
  feed.append(codec.event(purchase.id, state, was, notes.reason, notes.refunded, notes.restock), fields)
  if purchase.status == HELD then deadlines.add(purchase.expiresAt, purchase.id) end
end

-- Gives a purchase a status, or the same again after another change. A hold has its deadline set first.
function ledger.move(purchase, status, notes)
  local was = purchase.status
  if was ~= status then recount(purchase, carts[purchase.cart], was, status) end
  if status == CONFIRMED and was ~= CONFIRMED then purchase.expiresAt, purchase.confirmedAt = 0, now end
  purchase.status = status
  record(purchase, was, notes)
end

-- Expires a hold if it is overdue, so that a replica with a slower clock cannot revive it. True if it did.
function ledger.expireIfOverdue(purchase)
  if purchase and purchase.status == HELD and purchase.expiresAt <= now then
    ledger.move(purchase, STATUS.EXPIRED, {})
    return true
  end
end

-- Answers a function that makes purchases of a cart that uses nothing, for a buyer alone. It does what `move` would,
-- in half the time.
function ledger.plainSeller(status, expiresAt)
  local encode, counter, addOwned = codec.plainEncoder(status, expiresAt), COUNTER[status], owners.add
  local append, addDeadline = feed.append, deadlines.add
  return function(id, token, remaining, buyer, reference, cartText, cart)
    transfer(cart, 'available', counter)
    if buyer ~= '' then addOwned(buyer, cart, 1) end
    local bytes, event = encode(id, token, remaining, buyer, reference, cartText)
    purchases:set(id, bytes)
    append(event)
    if status == HELD then addDeadline(expiresAt, id) end
  end
end

function ledger.changeCart(purchase, text, notes)
  recount(purchase, carts[purchase.cart], purchase.status, STATUS.NEW)
  recount(purchase, carts[text], STATUS.NEW, purchase.status)
  notes.previousCart, purchase.firstCart, purchase.cart = purchase.cart, purchase.firstCart or purchase.cart, text
  record(purchase, purchase.status, notes)
end

-- Gives back the cart `notes.refunded`, which the purchase's own carts already include.
function ledger.refund(purchase, notes)
  local cart = carts[notes.refunded]
  transfer(cart, 'sold', notes.restock and 'available' or nil)
  if not require('lib/sale').rules.limitCountsRefunded then own(purchase, cart, -1) end
  if purchase.refunded == purchase.cart then purchase.status = STATUS.REFUNDED end
  record(purchase, CONFIRMED, notes)
end

-- Each change is {item, delta}. Their sum comes as text, since it can pass 2^53.
function ledger.restock(changes, sum)
  for _, change in ipairs(changes) do
    local item = change.item
    items.bySku[item.sku], changedItems[item.sku], item.available = item, item, item.available + change.delta
    if change.delta > 0 then noteFreed(item) end
  end
  redis.call('HINCRBY', keys.sale, 'available', sum)
end

function ledger.prefetch(ids) purchases:prefetch(ids) end

function ledger.read(id) return ledger.records[id] and codec.decode(id, ledger.records[id]) end

-- Stores what only the queue sees of a purchase, which is no event.
function ledger.annotate(purchase) purchases:set(purchase.id, (codec.encode(purchase))) end

function ledger.commit()
  feed.flush()
  items.flush()
  purchases:flush()
  owners.flush()
  deadlines.flush()
  -- The totals can pass 2^53, so Redis does their arithmetic.
  for counter, change in pairs(totals) do
    if change ~= 0 then redis.call('HINCRBY', keys.sale, counter, string.format('%d', change)) end
  end
end

return ledger
