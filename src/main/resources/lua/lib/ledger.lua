-- Makes purchases and changes them. Every change keeps the stock, the owners and the counters in step, and leaves an
-- event. Nothing here refuses: the caller has checked.
local STATUS, record = require('lib/format/status'), require('lib/format/record')
local hash, feed, stock = require('lib/hash'), require('lib/feed'), require('lib/stock')
local carts, owners = require('lib/carts'), require('lib/owners')

local HELD, CONFIRMED, WAITING = STATUS.HELD, STATUS.CONFIRMED, STATUS.WAITING
-- Where a purchase's units are in each status. In any other they are available.
local COUNT_OF = { [HELD] = 'held', [CONFIRMED] = 'sold' }
local ledger = {}

-- What all new purchases with one cart and one status have in common, worked out once for `create`.
function ledger.draft(tx, cart, status, extra, notes)
  local KIND = require('lib/format/kind')
  local ends = status == HELD and now + tx.terms.hold or status == CONFIRMED and now or 0
  local shared = { status = status, heldAt = status == WAITING and 0 or now, ends = ends, carts = cart.bytes,
    extra = extra, payment = '' }
  local before, after = record.around(shared, status == WAITING and require('lib/queue/places').LENGTH or 0)
  local kind = status == HELD and KIND.HELD or status == CONFIRMED and KIND.CONFIRMED or KIND.WAITING
  return { cart = cart, status = status, before = before, after = after, count = COUNT_OF[status],
    stamp = record.stamp(shared, kind, STATUS.NEW, notes),
    holds = status == HELD and require('lib/deadlines').at(tx, ends) }
end

-- Makes a purchase. Its owners are names[first] to names[last], whose values have been read.
function ledger.create(tx, draft, id, place, body, names, first, last)
  local cart, status, holds, known = draft.cart, draft.status, draft.holds, tx.owners.values
  if draft.count then stock.move(tx, cart, 'available', draft.count) end
  if holds then holds[#holds + 1] = id end
  for i = first, last do owners.enrol(tx, names[i], known[names[i]], id, cart, status == WAITING) end
  hash.set(tx.records, id, draft.before .. place .. draft.after .. body)
  feed.append(tx, draft.stamp, id)
  tx.counts[status], tx.work = tx.counts[status] + 1, tx.work + #cart + last - first + 1
end

-- Stores a purchase, which had the status `was`, with an event.
function ledger.save(tx, purchase, kind, was, notes)
  local counts, status, id = tx.counts, purchase.status, purchase.id
  counts[was] = counts[was] - 1
  counts[status], tx.work = counts[status] + 1, tx.work + 2
  hash.set(tx.records, id, record.encode(purchase))
  feed.append(tx, record.stamp(purchase, kind, was, notes), id)
  if status == HELD then
    local holds = require('lib/deadlines').at(tx, purchase.ends)
    holds[#holds + 1] = id
  end
end

-- Gives a purchase another status, and with `new` another cart. One that waits has left its place first.
function ledger.move(tx, purchase, status, kind, notes, new)
  local was, old = purchase.status, carts.of(tx, purchase.carts)
  local from, to = COUNT_OF[was], COUNT_OF[status]
  new = new or old
  if new == old then
    if from ~= to then stock.move(tx, old, from or 'available', to or 'available') end
  else
    if from then stock.move(tx, old, from, 'available') end
    if to then stock.move(tx, new, 'available', to) end
  end
  local counted, counts = (from or was == WAITING) and old, (to or status == WAITING) and new
  if counted ~= counts then owners.recount(tx, purchase, counted, counts) end
  if status == CONFIRMED and was ~= CONFIRMED then purchase.ends = now end
  purchase.status, purchase.carts, tx.work = status, new.bytes, tx.work + #new
  ledger.save(tx, purchase, kind, was, notes)
end

-- A purchase as it stands now, or nothing. If its hold or its wait is over, that is recorded on sight, so that a
-- replica with a slower clock cannot revive it.
function ledger.find(tx, id)
  local bytes = hash.get(tx, tx.records, id)
  if not bytes then return end
  local purchase = record.decode(id, bytes)
  if purchase.status == HELD and purchase.ends <= now then
    ledger.move(tx, purchase, STATUS.EXPIRED, require('lib/format/kind').EXPIRED, '')
  elseif purchase.status == WAITING and tx.counts.ended > 0 then
    require('lib/queue/ending').cancelIfEnded(tx, purchase)
  end
  return purchase
end

return ledger
