-- The queue's rule: each turn goes to the earliest waiting purchase of which any cart fits, and gives it the first
-- cart that does.
local STATUS, KIND, fields = require('lib/format/status'), require('lib/format/kind'), require('lib/format/fields')
local ledger, carts, hash = require('lib/ledger'), require('lib/carts'), require('lib/hash')
local waiting = require('lib/queue/waiting')
local line, heap, offers = require('lib/queue/line'), require('lib/queue/heap'), require('lib/queue/offers')

local TURN = fields.of('turn', true)
local turns, current = {}, {}

-- The lane's next purchases will most likely be served too.
local function prefetch(tx, lane)
  local ids = {}
  for i = lane.at, #lane.stored do ids[#ids + 1] = string.sub(lane.stored[i], -16) end
  hash.prefetch(tx, tx.records, ids, 1, #ids)
end

-- The fields that a purchase with alternatives gains when it gets one of them, and the notes for its event.
local function choiceFields(wish, choice)
  wish.turnFields = wish.turnFields or {}
  wish.turnFields[choice] = wish.turnFields[choice] or { fields.of('choice', choice - 1),
    fields.of('firstCarts', wish.bytes), TURN .. fields.of('previous', wish.bytes) }
  return unpack(wish.turnFields[choice])
end

local function serve(tx, head)
  local id = string.sub(head.member, -16)
  if not tx.records.values[id] then prefetch(tx, head.line) end
  local purchase = ledger.find(tx, id, current)
  local wish = carts.of(tx, purchase.carts)
  local cart, notes = wish, TURN
  waiting.stepOut(tx, purchase, wish)
  if wish.choices then
    local choice = 1
    while carts.lack(wish.choices[choice]) do choice = choice + 1 end
    local chosen, firstCarts, notesOfChoice = choiceFields(wish, choice)
    cart, notes = wish.choices[choice], notesOfChoice
    -- If it has changed its carts, its own `firstCarts` comes later, and counts.
    purchase.extra = firstCarts .. purchase.extra .. chosen
  end
  purchase.heldAt, purchase.ends, tx.counts.turns = now, now + tx.terms.turn, tx.counts.turns + 1
  if tx.terms.turn > 0 then return ledger.move(tx, purchase, STATUS.HELD, KIND.HELD, notes, cart) end
  ledger.move(tx, purchase, STATUS.CONFIRMED, KIND.CONFIRMED, notes, cart)
end

local function mayStart(tx) return tx.terms.state == 'open' and tx.counts.held < tx.terms.maxHeld end

-- Takes the earliest active lane, and serves it for as long as it fits and nobody else may come first.
local function advance(tx, most)
  local active = tx.queue.active
  local node = active[1]
  local lane = node.line
  heap.pop(active)
  if lane.head ~= node then return end
  local rival, offer, head = active[1], offers.first(tx), line.first(tx, lane)
  local isDue = head == node
  while isDue and not carts.lack(lane.cart) do
    serve(tx, head)
    head = line.first(tx, lane)
    isDue = head and tx.work < most and mayStart(tx) and not (rival and heap.isBefore(rival, head))
      and not (offer and not offers.isLater(offer, head))
  end
  lane.head = nil
  offers.activate(tx, lane)
end

-- Hands out turns until the call's work reaches `most`. Answers whether it got to the end.
function turns.give(tx, most)
  local active = tx.queue.active
  offers.parkEntered(tx)
  while tx.work < most do
    if not offers.wake(tx) then
      if not mayStart(tx) then return true end
      if not offers.follow(tx, active[1]) then
        if not active[1] then return true end
        advance(tx, most)
      end
    end
  end
  return false
end

return turns
