-- Decides a batch of purchases.
-- ARGV: the requests, packed one after the other.
-- Reply: 'ok', now, expiresAt (0 when confirmed at once), 1 if the sale has a queue, then per request one of
--   what remains of each line, in 6 bytes each;  the outlook of one that has joined the queue, in 15;
--   {'known', record};  {'waiting', record, outlook};  a refusal;  the index of an earlier, equal refusal;
--   {'deferred'} when this call has done its share of work.
local sale = require('lib/sale')

local REQUEST = '>c16c22ssss' -- id, token, buyer, reference, cart, and fields: wait, presale, identities, actor

local function readBatch()
  local ids, tokens, buyers, references, carts, options, count = {}, {}, {}, {}, {}, {}, 0
  local packed, at, unpackBytes = ARGV[1], 1, struct.unpack
  while at <= #packed do
    count = count + 1
    ids[count], tokens[count], buyers[count], references[count], carts[count], options[count], at =
      unpackBytes(REQUEST, packed, at)
  end
  local expiresAt = sale.rules.holdSeconds > 0 and now + sale.rules.holdSeconds * 1000 or 0
  return { ids = ids, tokens = tokens, buyers = buyers, references = references, carts = carts, options = options,
    expiresAt = expiresAt, reply = { 'ok', now, expiresAt, sale.rules.queue and 1 or 0 }, answersAfter = 4 }
end

local function findShortcut()
  if REDIS_IS_FULL or sale.state() == 'sale-closed' then return end
  if sale.rules.queue then return require('lib/shortcut/join') end
  return sale.state() == 'open' and require('lib/shortcut/sell')
end

return require('lib/transaction').run(function()
  local batch, isOpen = readBatch(), sale.state() == 'open'
  local count = #batch.ids
  -- A lone request reads its few fields one by one, which is cheaper than gathering them.
  if count > 1 then
    require('lib/ledger').prefetch(batch.ids)
    if isOpen or sale.rules.queue then
      require('lib/bulk').prefetch(require('lib/owners').hash, batch.buyers)
      require('lib/items').prefetchCarts(batch.carts)
    end
  end

  local shortcut, i = findShortcut(), 1
  while i <= count do
    if shortcut then i = shortcut(batch, i) end
    if i <= count then batch.reply[batch.answersAfter + i] = require('lib/purchasing')(batch, i) end
    i = i + 1
  end
  return batch.reply
end)
