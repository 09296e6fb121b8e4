-- Decides one request for a purchase. See purchase/buy.lua for what a batch of them looks like.
--
-- Requests that differ only in who sends them share an `order`. Whatever does not depend on the buyer is worked out
-- once, and kept with the order.
local STATUS, carts, checks = require('lib/format/status'), require('lib/carts'), require('lib/checks')
local ledger = require('lib/ledger')

local JOINED = -1
local purchasing = {}

local function field(name, value) return value and require('lib/format/fields').of(name, value) or '' end

-- The refusals that come before any look at the buyer.
local function earlyRefusal(tx, order, waits)
  if waits and not tx.terms.queue then return { 'no-queue' } end
  if waits and not order.hasBuyer then return { 'buyer-required', 'to wait' } end
  local shut = checks.window(tx, order.inPresale)
  if shut and not (order.mayWait and shut[1] ~= 'sale-closed') then return shut end
  order.mustWait = shut
  -- Java sends no cart if it knows no such SKU.
  return #order.cart == 0 and { 'unknown-sku' }
end

-- Those that depend on the buyer. A crowd of newcomers gets the same answer.
local function ownersRefusal(tx, order, names)
  local everyChoiceIsPaused = not order.mayWait
  for _, cart in ipairs(order.choices) do everyChoiceIsPaused = everyChoiceIsPaused and checks.paused(cart) end
  return checks.blocked(tx, names) or everyChoiceIsPaused and checks.paused(order.choices[1])
    or checks.buyer(tx, order.cart, names)
end

-- An order has: wait, presale, public, whether it has a buyer, how many identities, its carts, and its events' notes.
function purchasing.order(tx, bytes)
  local wait, presale, public, hasBuyer, identities, cartBytes, notesAt = struct.unpack('>BBBBBI2c0', bytes)
  local cart, inPresale = carts.of(tx, cartBytes), presale == 1 and tx.terms.inPresale
  local order = { cart = cart, choices = cart.choices or { cart }, notes = string.sub(bytes, notesAt), drafts = {},
    inPresale = inPresale, mayWait = wait == 1 and not inPresale, isPublic = public == 1, hasBuyer = hasBuyer == 1,
    ownerCount = hasBuyer + identities, mustWait = false, refusal = false, newcomersRefusal = false, shortage = false,
    shortAsOf = -1 }
  order.refusal = earlyRefusal(tx, order, wait == 1)
  if not order.refusal then
    -- The first name is the buyer's. One that no owner has stands for any newcomer.
    tx.owners.values['?'] = false
    order.newcomersRefusal = ownersRefusal(tx, order, { order.hasBuyer and '?' or '' })
  end
  return order
end

local function namesOf(order, first)
  local names = { unpack(ARGV, first, first + order.ownerCount - 1) }
  if not order.hasBuyer then table.insert(names, 1, '') end
  return names
end

local function draftOf(tx, order, choice)
  local hasChoice, presale = #order.choices > 1, field('presale', order.inPresale)
  local extra = presale .. field('choice', hasChoice and choice - 1)
    .. field('firstCarts', hasChoice and order.cart.bytes)
  order.drafts[choice] = ledger.draft(tx, order.choices[choice], tx.terms.hold > 0 and STATUS.HELD or STATUS.CONFIRMED,
    extra, order.notes .. presale)
  return order.drafts[choice]
end

local function sell(tx, reply, order, choice, id, body, first)
  local draft = order.drafts[choice] or draftOf(tx, order, choice)
  ledger.create(tx, draft, id, '', body, ARGV, first, first + order.ownerCount - 1)
  local cart, size = draft.cart, #reply + 1
  reply[size] = choice - 1
  for i = 1, #cart do reply[size + i] = cart[i].item.available end
end

local function join(tx, reply, order, id, body, first, lot)
  if now >= tx.terms.joinClosesAt or now >= tx.terms.endsAt then return { 'queue-closed' } end
  local waiting = require('lib/queue/waiting')
  if tx.owners.values[ARGV[first]] and waiting.isWaiting(tx, ARGV[first]) then return { 'already-waiting' } end
  if REDIS_IS_FULL then return { 'redis-full' } end
  order.joinDraft = order.joinDraft or ledger.draft(tx, order.cart, STATUS.WAITING, '', order.notes)
  local place, ahead, left, isSoldOut = waiting.join(tx, order.cart, id, lot)
  ledger.create(tx, order.joinDraft, id, place, body, ARGV, first, first + order.ownerCount - 1)
  local size = #reply
  reply[size + 1], reply[size + 2], reply[size + 3], reply[size + 4] = JOINED, ahead, left, isSoldOut
end

-- The index of the first of an order's carts that fits and passes nobody, or nothing.
local function choose(tx, order)
  local choices = order.choices
  for i = 1, #choices do
    local cart = choices[i]
    if not carts.lack(cart) and (not tx.queue or order.inPresale or not checks.queue(tx, cart, true)) then return i end
  end
end

-- Adds the answer to the reply and answers nothing, or else answers a refusal or a purchase that exists.
-- The request's owners are in ARGV, from `first` on.
function purchasing.decide(tx, reply, order, id, body, first, lot)
  if tx.records.values[id] then return require('lib/replays').of(tx, id) end
  local refusal = order.isPublic and require('lib/replays').ofPublicJoin(tx, ARGV[first]) or order.refusal
  if refusal then return refusal end

  local known, isNewcomer = tx.owners.values, true
  for i = first, first + order.ownerCount - 1 do isNewcomer = isNewcomer and not known[ARGV[i]] end
  refusal = order.newcomersRefusal
  if not isNewcomer then refusal = ownersRefusal(tx, order, namesOf(order, first)) end
  if refusal then return refusal end

  if tx.freed[1] then require('lib/queue/queue').catchUp(tx, tx.budget) end
  -- Most of a crowd is turned away for one shortage, which holds until a unit moves.
  if order.shortAsOf == tx.moves then return order.shortage end
  local choice = not order.mustWait and choose(tx, order)
  if choice then return REDIS_IS_FULL and { 'redis-full' } or sell(tx, reply, order, choice, id, body, first) end
  if order.mayWait then return join(tx, reply, order, id, body, first, lot) end
  local cart = order.choices[1]
  order.shortage, order.shortAsOf = checks.paused(cart) or checks.stock(tx, cart) or { 'others-waiting' }, tx.moves
  return order.shortage
end

return purchasing
