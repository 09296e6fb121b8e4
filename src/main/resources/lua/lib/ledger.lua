-- Changes purchases. Every change keeps the stock, the owners and the counters in step, and leaves an event. Nothing
-- here refuses: the caller has checked.
local STATUS, record = require('lib/format/status'), require('lib/format/record')
local hash, feed, stock, carts = require('lib/hash'), require('lib/feed'), require('lib/stock'), require('lib/carts')

local HELD, CONFIRMED, WAITING = STATUS.HELD, STATUS.CONFIRMED, STATUS.WAITING
-- Where a purchase's units are in each status. In any other they are available.
local COUNT_OF = { [HELD] = 'held', [CONFIRMED] = 'sold' }
local ledger = {}

-- The cart that limits count of a purchase.
function ledger.counted(tx, purchase)
  if purchase.status == STATUS.CANCELLED or purchase.status == STATUS.EXPIRED then return carts.of(tx, '') end
  local cart = carts.of(tx, purchase.carts)
  local refunded = purchase.extra ~= '' and not tx.terms.countsRefunded
    and require('lib/format/fields').decode(purchase.extra).refunded
  return refunded and require('lib/cart-math').sum(tx, cart, cart, carts.of(tx, refunded), -1) or cart
end

-- Stores a purchase, which had the status `was`, with an event.
function ledger.save(tx, purchase, kind, was, notes)
  local counts, status, id = tx.counts, purchase.status, purchase.id
  counts[was] = counts[was] - 1
  counts[status], tx.work = counts[status] + 1, tx.work + 2
  hash.set(tx.records, id, record.encode(purchase))
  feed.append(tx, purchase, kind, was, notes)
  if status == HELD then
    local holds = require('lib/deadlines').at(tx, purchase.ends)
    holds[#holds + 1] = id
  end
end

-- Gives a purchase another status, and with `new` another cart. One that waits has left its place first.
function ledger.move(tx, purchase, status, kind, notes, new)
  local was, old = purchase.status, tx.carts[purchase.carts] or carts.of(tx, purchase.carts)
  local from, to = COUNT_OF[was], COUNT_OF[status]
  new = new or old
  if new == old then
    if from ~= to then stock.move(tx, old, from or 'available', to or 'available', 1) end
  else
    if from then stock.move(tx, old, from, 'available', 1) end
    if to then stock.move(tx, new, 'available', to, 1) end
  end
  local counted, counts = (from or was == WAITING) and old, (to or status == WAITING) and new
  if counted ~= counts then require('lib/owners').recount(tx, purchase, counted, counts) end
  if status == CONFIRMED and was ~= CONFIRMED then purchase.ends = now end
  purchase.status, purchase.carts, tx.work = status, new.bytes, tx.work + #new
  return ledger.save(tx, purchase, kind, was, notes)
end

-- A purchase as it stands now, or nothing. If its hold or its wait is over, that is recorded on sight, so that a
-- replica with a slower clock cannot revive it. `into` is as lib/format/record's `decode` takes it.
function ledger.find(tx, id, into)
  local bytes = tx.records.values[id] or hash.get(tx, tx.records, id)
  if not bytes then return end
  local purchase = record.decode(id, bytes, into)
  if purchase.status == HELD and purchase.ends <= now then
    ledger.move(tx, purchase, STATUS.EXPIRED, require('lib/format/kind').EXPIRED, '')
  elseif purchase.status == WAITING and tx.counts.ended > 0 then
    require('lib/queue/ending').cancelIfEnded(tx, purchase)
  end
  return purchase
end

return ledger
