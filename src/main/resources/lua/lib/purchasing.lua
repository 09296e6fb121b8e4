-- Decides requests for purchases. See purchase/buy.lua for what a batch of them looks like.
--
-- Requests that differ only in who sends them share an `order`. The first is decided in full. Its answer also holds for
-- those that follow it, for as long as they come from newcomers and the stock lasts.
local STATUS, carts, checks = require('lib/format/status'), require('lib/carts'), require('lib/checks')
local creation = require('lib/creation')

local purchasing = {}

-- The refusals that come before any look at the buyer.
local function earlyRefusal(tx, order, waits)
  if waits and not tx.terms.queue then return { 'no-queue' } end
  if waits and not order.hasBuyer then return { 'buyer-required', 'to wait' } end
  if order.isShut and not (order.mayWait and order.isShut[1] ~= 'sale-closed') then return order.isShut end
  -- Java sends no cart if it knows no such SKU.
  return #order.cart == 0 and { 'unknown-sku' }
end

-- An order has: wait, presale, public, whether it has a buyer, how many identities, its carts, and its events' notes.
function purchasing.order(tx, bytes)
  local wait, presale, public, hasBuyer, identities, cartBytes, notesAt = struct.unpack('>BBBBBI2c0', bytes)
  local cart, inPresale = carts.of(tx, cartBytes), presale == 1 and tx.terms.inPresale
  local order = { cart = cart, choices = cart.choices or { cart }, notes = string.sub(bytes, notesAt),
    inPresale = inPresale, mayWait = wait == 1 and not inPresale, isPublic = public == 1, hasBuyer = hasBuyer == 1,
    ownerCount = hasBuyer + identities, isShut = checks.window(tx, inPresale), refusal = false }
  order.refusal = earlyRefusal(tx, order, wait == 1)
  return order
end

-- With `wait`, a paused item is only a reason to wait.
local function pausedRefusal(order)
  for i = order.mayWait and 0 or #order.choices, 1, -1 do
    local refusal = checks.paused(order.choices[i])
    if not refusal or i == 1 then return refusal end
  end
end

local function buyerRefusal(tx, order, request, isNewcomer)
  if isNewcomer then return pausedRefusal(order) or checks.newcomer(tx, order.cart, order.hasBuyer) end
  local names, limits = { unpack(ARGV, request.owner, request.owner + order.ownerCount - 1) }, require('lib/limits')
  if not order.hasBuyer then table.insert(names, 1, '') end
  return limits.blocked(tx, names) or pausedRefusal(order) or limits.ofBuyer(tx, order.cart, names)
end

-- The index of the first of an order's carts that fits and passes nobody, or nothing.
local function choose(tx, order)
  for i, cart in ipairs(order.choices) do
    if not carts.lack(cart) and (order.inPresale or not checks.queue(tx, cart, true)) then return i end
  end
end

local function draftOf(tx, order, choice)
  local extra, notes = '', order.notes
  if order.inPresale or order.cart.choices then
    local field, hasChoice = require('lib/format/fields').of, order.cart.choices ~= nil
    notes = notes .. field('presale', order.inPresale)
    extra = field('presale', order.inPresale) .. field('choice', hasChoice and choice - 1)
      .. field('firstCarts', hasChoice and order.cart.bytes)
  end
  return creation.draft(tx, order.choices[choice], tx.terms.hold > 0 and STATUS.HELD or STATUS.CONFIRMED, extra, notes)
end

local function sell(tx, order, choice, request, most)
  local cart, terms = order.choices[choice], tx.terms
  for _, line in ipairs(cart) do most = math.min(most, math.floor(line.item.available / line.taken)) end
  -- Each sale may change which choice comes first, and brings a queue's pace nearer.
  if choice > 1 or terms.maxHeld < math.huge then most = 1 end
  order[choice] = order[choice] or draftOf(tx, order, choice)
  local made, answer = creation.make(tx, order[choice], request, most), { 'sold', choice - 1 }
  for i, line in ipairs(cart) do answer[2 + i] = line.item.available end
  return answer, made
end

-- Decides a request, which is the first of `most` with this order. Answers the answer, and the number of requests that
-- it is for. With no number, it is a refusal that holds for all the newcomers who follow too.
function purchasing.decide(tx, order, request, most)
  local id = ARGV[request.id]
  if tx.records.values[id] then return require('lib/replays').of(tx, id), 1 end
  local isNewcomer = creation.isNew(tx, request, 0)
  local refusal = order.isPublic and require('lib/replays').ofPublicJoin(tx, ARGV[request.owner]) or order.refusal
    or buyerRefusal(tx, order, request, isNewcomer)
  if refusal then return refusal, not isNewcomer and 1 end

  if tx.freed[1] then require('lib/queue/queue').catchUp(tx, tx.budget) end
  local choice, first = not order.isShut and choose(tx, order), order.choices[1]
  if choice and REDIS_IS_FULL then return { 'redis-full' } end
  if choice then return sell(tx, order, choice, request, most) end
  if order.mayWait then return require('lib/queue/joining')(tx, order, request, most) end
  return checks.paused(first) or checks.stock(tx, first) or { 'others-waiting' }
end

return purchasing
