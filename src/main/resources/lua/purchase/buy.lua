-- Decides a batch of purchases.
-- ARGV: the requests, packed one after the other.
-- Reply: 'ok', now, expiresAt (0 when confirmed at once), 1 if the sale has a queue, then per request one of
--   what remains of each line, packed;  {'known', record};  {'waiting', record, outlook};  a refusal;
--   the index of an earlier, equal refusal;  {'deferred'} when this call has done its share of work.
local STATUS, sale, transaction = require('lib/format/status'), require('lib/sale'), require('lib/transaction')
local ledger, items, checks = require('lib/ledger'), require('lib/items'), require('lib/checks')
if sale.refusal then return sale.refusal end

local REQUEST = '>c16c22ssss' -- id, token, buyer, reference, cart, and fields: wait, presale, identities, actor
local MOST_WORK, MOST_BYTES, NO_OPTIONS = 1000, 512 * 1024, {}
local WAITS_OUT = { ['sale-not-open'] = true, ['sale-paused'] = true }

local rules, records, carts, pack = sale.rules, ledger.records, items.carts, struct.pack
local shut, hasQueue = checks.window(), rules.queue
local status = rules.holdSeconds > 0 and STATUS.HELD or STATUS.CONFIRMED
local expiresAt = status == STATUS.HELD and now + rules.holdSeconds * 1000 or 0
local sellPlainly = ledger.plainSeller(status, expiresAt)
local reply, n, bytesReplayed = { 'ok', now, expiresAt, hasQueue and 1 or 0 }, 4, 0

local function show(purchase)
  local record = records[purchase.id]
  bytesReplayed = bytesReplayed + #record
  if purchase.status ~= STATUS.WAITING then return { 'known', record } end
  return { 'waiting', record, require('lib/queue/outlook')(purchase) }
end

local function blank(options, ...)
  local purchase = require('lib/format/purchase').blank(...)
  purchase.identities = options.identities
  return purchase
end

local function join(options, id, token, buyer, reference, text)
  if require('lib/owners').isWaiting(buyer) then return { 'already-waiting' } end
  if REDIS_IS_FULL then return { 'redis-full' } end
  local purchase = blank(options, id, token, '', buyer, reference, text)
  require('lib/queue/waiting').join(purchase, { actor = options.actor })
  return show(purchase)
end

-- Most of a crowd is turned away for one shortage, and saying so again costs Redis more than finding it.
-- Until a unit moves, an equal cart gets the first refusal's index in the reply, which Java counts from 0.
local function shortage(cart)
  if cart.shortAsOf == ledger.work then return cart.shortageAt end
  local refusal = checks.stock(cart)
  if refusal then cart.shortAsOf, cart.shortageAt = ledger.work, n - 1 end
  return refusal
end

local function remainingAfter(cart)
  local remaining, lines, takes = '', cart.lines, cart.takes
  -- A cart's own lines come first in what it takes.
  for i = 1, #lines do remaining = remaining .. pack('>I6', takes[i].item.available - takes[i].quantity) end
  return remaining
end

local function decide(id, token, buyer, reference, text, options)
  if records[id] then return show(transaction.find(id)) end
  local refusal, inPresale, mayWait = shut, false, options.wait
  if options ~= NO_OPTIONS then
    if mayWait and not hasQueue then return { 'no-queue' } end
    if mayWait and buyer == '' then return { 'buyer-required', 'to wait' } end
    inPresale = options.presale and checks.isPresale()
    if inPresale then refusal, mayWait = checks.window(true), false end
  end
  if refusal and not (mayWait and WAITS_OUT[refusal[1]]) then return refusal end

  local cart = carts[text]
  local refusalOfBuyer = checks.buyer(cart, buyer, options.identities)
  if refusalOfBuyer then return refusalOfBuyer end
  refusal = refusal or (mayWait and checks.stock or shortage)(cart)
    or hasQueue and not inPresale and checks.queue(cart, true)
  if refusal then return mayWait and join(options, id, token, buyer, reference, text) or refusal end
  if REDIS_IS_FULL then return { 'redis-full' } end

  local remaining = remainingAfter(cart)
  if cart.used or inPresale or options.identities or options.actor then
    local purchase = blank(options, id, token, remaining, buyer, reference, text)
    purchase.expiresAt, purchase.presale = expiresAt, inPresale
    ledger.move(purchase, status, { actor = options.actor, presale = inPresale })
  else
    sellPlainly(id, token, remaining, buyer, reference, text, cart)
  end
  return remaining
end

return transaction.run(function()
  local ids, tokens, buyers, references, texts, options, count = {}, {}, {}, {}, {}, {}, 0
  local packed, at, unpackBytes = ARGV[1], 1, struct.unpack
  while at <= #packed do
    count = count + 1
    ids[count], tokens[count], buyers[count], references[count], texts[count], options[count], at =
      unpackBytes(REQUEST, packed, at)
  end
  -- A lone request reads its few fields one by one, which is cheaper than gathering them.
  if count > 1 then
    ledger.prefetch(ids)
    if not shut or hasQueue then
      require('lib/owners').prefetch(buyers)
      items.prefetchCarts(texts)
    end
  end

  for i = 1, count do
    n = n + 1
    if i > 1 and (ledger.work >= MOST_WORK or bytesReplayed >= MOST_BYTES) then
      reply[n] = { 'deferred' }
    else
      local its = options[i] == '' and NO_OPTIONS or require('lib/format/fields').decode(options[i], {})
      local answer = decide(ids[i], tokens[i], buyers[i], references[i], texts[i], its)
      if type(answer) == 'table' and answer[1] == 'limit-exceeded' then
        answer = transaction.reconsider(answer, decide, ids[i], tokens[i], buyers[i], references[i], texts[i], its)
      end
      reply[n] = answer
    end
  end
  return reply
end)
