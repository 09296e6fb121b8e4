-- One call's view of a sale's units and purchases. Only this and its lib/shortcut move a unit, every change to a
-- purchase leaves an event, and nothing is written before `commit`.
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
local ledger = { purchases = purchases, records = purchases.values, totals = totals, work = 0, freed = {} }

local function field(name, value) return require('lib/format/fields').encode(name, value) end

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
  for i = 1, #cart.takes do
    local take = cart.takes[i]
    changedItems[take.sku], take.item.wanted = take.item, take.item.wanted + sign * take.quantity
  end
  totals.waiting, ledger.work = totals.waiting + sign, ledger.work + #cart.takes
end

local function own(purchase, cart, sign, waits)
  if purchase.buyer ~= '' and (sign ~= 0 or waits ~= nil) then owners.add(purchase.buyer, cart, sign, waits) end
  if purchase.identities and sign ~= 0 then
    local others = owners.ofIdentities[purchase.identities]
    for i = 1, #others do
      if others[i] then owners.add(others[i], cart, sign, false) end
    end
    ledger.work = ledger.work + #others * #cart.takes
  end
end

-- Takes a cart from one status to another, in every count. Of the purchase it reads only the owners.
function ledger.recount(purchase, cart, was, status)
  local from, to = COUNTER[was] or 'available', COUNTER[status] or 'available'
  if from ~= to then transfer(cart, from, to) end
  local waits
  if was == WAITING or status == WAITING then
    waits = status == WAITING
    want(cart, waits and 1 or -1)
  end
  own(purchase, cart, (OWNED[status] or 0) - (OWNED[was] or 0), waits)
end

-- What would be available of each of a cart's own lines, which come first in what it takes, packed.
function ledger.remainingAfter(cart)
  local remaining, takes = '', cart.takes
  for i = 1, #cart.lines do remaining = remaining .. struct.pack('>I6', takes[i].item.available - takes[i].quantity) end
  return remaining
end

-- Stores a purchase with its event. `notes` may have a reason, an actor, turn, presale, a previousCart, and the cart
-- that was refunded with restock. The event names what the carts use, so that it can be counted by itself.
local function record(purchase, was, notes)
  purchase.updatedAt = now
  local bytes, state, fields = codec.encode(purchase)
  local used, previous = carts[notes.refunded or purchase.cart].used, notes.previousCart
  if notes.actor or notes.turn or notes.presale then
    fields = fields .. field('actor', notes.actor) .. field('turn', notes.turn) .. field('presale', notes.presale)
  end
  if used then fields = fields .. field('used', used) end
  if previous then fields = fields .. field('previousCart', previous) .. field('previousUsed', carts[previous].used) end
  bulk.set(purchases, purchase.id, bytes)
  feed.append(codec.event(purchase.id, state, was, notes.reason, notes.refunded, notes.restock), fields)
  if purchase.status == HELD then deadlines.add(purchase.expiresAt, purchase.id) end
end

-- Gives a purchase a status, or the same again after another change. A hold has its deadline set first.
function ledger.move(purchase, status, notes)
  local was = purchase.status
  if was ~= status then ledger.recount(purchase, carts[purchase.cart], was, status) end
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

function ledger.changeCart(purchase, text, notes)
  ledger.recount(purchase, carts[purchase.cart], purchase.status, STATUS.NEW)
  ledger.recount(purchase, carts[text], STATUS.NEW, purchase.status)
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

function ledger.prefetch(ids) bulk.prefetch(purchases, ids) end

function ledger.read(id) return ledger.records[id] and codec.decode(id, ledger.records[id]) end

-- Stores what only the queue sees of a purchase, which is no event.
function ledger.annotate(purchase) bulk.set(purchases, purchase.id, (codec.encode(purchase))) end

function ledger.commit()
  feed.flush()
  items.flush()
  bulk.flush(purchases)
  bulk.flush(owners.hash)
  deadlines.flush()
  -- The totals can pass 2^53, so Redis does their arithmetic.
  for counter, change in pairs(totals) do
    if change ~= 0 then redis.call('HINCRBY', keys.sale, counter, string.format('%d', change)) end
  end
end

return ledger
