-- Decides requests for purchases. See purchase/buy.lua for what a batch of them looks like.
--
-- A run of requests differ only in who sends them. They share their `wish`, which is a cart with any alternatives
-- (lib/carts), and their `order`, which is all else that they ask. The first is decided in full. Its answer also holds
-- for those that follow it, for as long as they come from newcomers and the stock lasts.
local STATUS, carts, checks = require('lib/format/status'), require('lib/carts'), require('lib/checks')
local creation = require('lib/creation')

local purchasing = {}

-- The refusals that come before any look at the cart or the buyer.
local function earlyRefusal(tx, order, waits)
  if waits and not tx.terms.queue then return { 'no-queue' } end
  if waits and not order.hasBuyer then return { 'buyer-required', 'to wait' } end
  return order.isShut and not (order.mayWait and order.isShut[1] ~= 'sale-closed') and order.isShut
end

-- An order is packed as: wait, presale, public, whether it has a buyer, how many identities, and its events' notes.
function purchasing.order(tx, bytes)
  local wait, presale, public, hasBuyer, identities = string.byte(bytes, 1, 5)
  local inPresale = presale == 1 and tx.terms.inPresale
  local order = { notes = string.sub(bytes, 6), inPresale = inPresale, mayWait = wait == 1 and not inPresale,
    isPublic = public == 1, hasBuyer = hasBuyer == 1, ownerCount = hasBuyer + identities,
    isShut = checks.window(tx, inPresale), refusal = false, draft = false }
  order.refusal = earlyRefusal(tx, order, wait == 1)
  return order
end

-- With `wait`, a paused item is only a reason to wait. With alternatives, it refuses only if it stops them all.
local function pausedRefusal(order, wish)
  if order.mayWait then return end
  if not wish.choices then return checks.paused(wish) end
  for i = #wish.choices, 2, -1 do
    if not checks.paused(wish.choices[i]) then return end
  end
  return checks.paused(wish.choices[1])
end

local function buyerRefusal(tx, order, wish, request, isNewcomer)
  if isNewcomer then return pausedRefusal(order, wish) or checks.newcomer(tx, wish, order.hasBuyer) end
  local names, limits = { unpack(ARGV, request.owner, request.owner + order.ownerCount - 1) }, require('lib/limits')
  if not order.hasBuyer then table.insert(names, 1, '') end
  return limits.blocked(tx, names) or pausedRefusal(order, wish) or limits.ofBuyer(tx, wish, names)
end

-- The first of the carts that fits and passes nobody, and its index. Or nothing.
local function choose(tx, order, wish)
  local choices = wish.choices
  for i = 1, choices and #choices or 1 do
    local cart = choices and choices[i] or wish
    if not carts.lack(cart) and (order.inPresale or not checks.queue(tx, cart, true)) then return cart, i end
  end
end

local function draftOf(tx, order, wish, choice)
  local extra, notes = '', order.notes
  if order.inPresale or wish.choices then
    local field = require('lib/format/fields').of
    notes = notes .. field('presale', order.inPresale)
    extra = field('presale', order.inPresale) .. field('choice', wish.choices and choice - 1)
      .. field('firstCarts', wish.choices and wish.bytes)
  end
  return creation.draft(tx, tx.terms.hold > 0 and STATUS.HELD or STATUS.CONFIRMED, extra, notes)
end

local function sell(tx, order, wish, cart, choice, request, most)
  -- Each sale may change which choice comes first, and brings a queue's pace nearer.
  if choice > 1 or tx.terms.maxHeld < math.huge then most = 1 end
  for i = 1, most > 1 and #cart or 0 do most = math.min(most, math.floor(cart[i].item.available / cart[i].taken)) end
  order.draft = order.draft or draftOf(tx, order, {})
  local made = creation.make(tx, wish.choices and draftOf(tx, order, wish, choice) or order.draft, cart, request, most)
  local answer = { 'sold', choice - 1, cart[1].item.available }
  for i = 2, #cart do answer[2 + i] = cart[i].item.available end
  return answer, made
end

-- Decides a request, which is the first of a run of `most`. Answers the answer, and the number of requests that it is
-- for. With no number, it is a refusal that holds for all the newcomers who follow too.
function purchasing.decide(tx, order, wish, request, most)
  local id = ARGV[request.id]
  if tx.records.values[id] then return require('lib/replays').of(tx, id), 1 end
  local isNewcomer = creation.isNew(tx, request, 0)
  -- Java sends no cart if it knows no such SKU.
  local refusal = order.isPublic and require('lib/replays').ofPublicJoin(tx, ARGV[request.owner]) or order.refusal
    or #wish == 0 and { 'unknown-sku' } or buyerRefusal(tx, order, wish, request, isNewcomer)
  if refusal then return refusal, not isNewcomer and 1 end

  if tx.freed[1] then require('lib/queue/queue').catchUp(tx, tx.budget) end
  local cart, choice
  if not order.isShut then cart, choice = choose(tx, order, wish) end
  if cart and REDIS_IS_FULL then return { 'redis-full' } end
  if cart then return sell(tx, order, wish, cart, choice, request, most) end
  if order.mayWait then return require('lib/queue/joining')(tx, order, wish, request, most) end
  local first = wish.choices and wish.choices[1] or wish
  return checks.paused(first) or checks.stock(tx, first) or { 'others-waiting' }
end

return purchasing
