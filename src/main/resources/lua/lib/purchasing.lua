-- Decides any one request of a batch of purchases: see purchase/buy.lua.
local STATUS, codec, rules = require('lib/format/status'), require('lib/format/purchase'), require('lib/sale').rules
local ledger, checks, owners = require('lib/ledger'), require('lib/checks'), require('lib/owners')
local transaction = require('lib/transaction')

local MOST_WORK, MOST_BYTES = 1000, 512 * 1024
local WAITS_OUT = { ['sale-not-open'] = true, ['sale-paused'] = true }
local records, carts, shut, bytesReplayed = ledger.records, require('lib/items').carts, checks.window(), 0
local termsOf = require('lib/bulk').memoized(function(text) return require('lib/format/fields').decode(text, {}) end)

local function replay(id)
  local purchase = transaction.find(id)
  bytesReplayed = bytesReplayed + #records[id]
  if purchase.status ~= STATUS.WAITING then return { 'known', records[id] } end
  return { 'waiting', records[id], require('lib/queue/outlook').of(purchase) }
end

local function blank(batch, i, remaining)
  return codec.blank(batch.ids[i], batch.tokens[i], remaining, batch.buyers[i], batch.references[i], batch.carts[i],
    termsOf[batch.options[i]].identities)
end

local function join(batch, i, terms)
  if owners.isWaiting(batch.buyers[i]) then return { 'already-waiting' } end
  if REDIS_IS_FULL then return { 'redis-full' } end
  local purchase = blank(batch, i, '')
  require('lib/queue/waiting').join(purchase, { actor = terms.actor })
  return require('lib/queue/outlook').of(purchase)
end

local function sell(batch, i, cart, notes)
  if REDIS_IS_FULL then return { 'redis-full' } end
  local remaining = ledger.remainingAfter(cart)
  local purchase = blank(batch, i, remaining)
  purchase.expiresAt, purchase.presale = batch.expiresAt, notes.presale or nil
  ledger.move(purchase, rules.holdSeconds > 0 and STATUS.HELD or STATUS.CONFIRMED, notes)
  return remaining
end

-- Most of a crowd is turned away for one shortage, and saying so again costs Redis more than finding it.
-- Until a unit moves, an equal cart gets the first refusal's index in the reply, which Java counts from 0.
local function shortage(batch, i, cart)
  if cart.shortAsOf == ledger.work then return cart.shortageAt end
  local refusal = checks.stock(cart)
  if refusal then cart.shortAsOf, cart.shortageAt = ledger.work, batch.answersAfter + i - 1 end
  return refusal
end

local function decide(batch, i)
  if records[batch.ids[i]] then return replay(batch.ids[i]) end
  local buyer, terms = batch.buyers[i], termsOf[batch.options[i]]
  if terms.wait and not rules.queue then return { 'no-queue' } end
  if terms.wait and buyer == '' then return { 'buyer-required', 'to wait' } end
  local refusal, mayWait, inPresale = shut, terms.wait, terms.presale and checks.isPresale()
  if inPresale then refusal, mayWait = checks.window(true), false end
  if refusal and not (mayWait and WAITS_OUT[refusal[1]]) then return refusal end

  local cart = carts[batch.carts[i]]
  local refusalOfBuyer = checks.buyer(cart, buyer, terms.identities)
  if refusalOfBuyer then return refusalOfBuyer end
  if mayWait then
    local mustWait = refusal or checks.lack(cart) or transaction.queueRefusal(cart, true)
    if mustWait then return join(batch, i, terms) end
  else
    refusal = shortage(batch, i, cart) or not inPresale and transaction.queueRefusal(cart, true)
  end
  return refusal or sell(batch, i, cart, { actor = terms.actor, presale = inPresale })
end

local function prefetchIdentities(batch)
  local all = {}
  for _, text in ipairs(batch.options) do
    for _, owner in ipairs(owners.ofIdentities[termsOf[text].identities or '']) do all[#all + 1] = owner or nil end
  end
  require('lib/bulk').prefetch(owners.hash, all)
  batch.hasIdentities = true
end

return function(batch, i)
  if not batch.hasIdentities and termsOf[batch.options[i]].identities then prefetchIdentities(batch) end
  if i > 1 and (ledger.work >= MOST_WORK or bytesReplayed >= MOST_BYTES) then return { 'deferred' } end
  local answer = decide(batch, i)
  if type(answer) ~= 'table' or answer[1] ~= 'limit-exceeded' then return answer end
  return require('lib/expiry').reconsider(answer, decide, batch, i)
end
