-- Decides a batch of purchases.
-- ARGV, per request: id, token, buyer, reference, cart.
-- Reply: 'ok', now, expiresAt (0 when confirmed at once), then per request one of
--   what remains of each line, packed;  {'known', record};  a refusal.
--#include lib/format lib/hash lib/keys lib/sale lib/buyers lib/ledger lib/rules
local WIDTH = 5
local shut = windowRefusal()
local status = rules.holdSeconds > 0 and HELD or CONFIRMED
local expiresAt = status == HELD and now + rules.holdSeconds * 1000 or 0

-- One table serves every new purchase: `move` keeps nothing of it, and tables cost more than all the checks.
local fresh = { createdAt = now, expiresAt = expiresAt, confirmedAt = 0, paymentReference = '', refunded = '',
  restocked = '' }

local function decide(id, token, buyer, reference, cart)
  if records[id] and settled(id) then return { 'known', records[id] } end
  local lines = linesOf[cart]
  local refusal = shut or cartRefusal(lines, buyer) or limitRefusal(lines, buyer) or stockRefusal(lines)
  if refusal then return refusal end
  if REDIS_IS_FULL then return { 'redis-full' } end

  local remaining = ''
  for i = 1, #lines do remaining = remaining .. pack('>I6', items[lines[i].sku].available - lines[i].quantity) end
  fresh.id, fresh.head, fresh.status = id, pack(RECORD_HEAD, token, #remaining, remaining), NEW
  fresh.buyer, fresh.reference, fresh.cart = buyer, reference, cart
  move(fresh, status)
  return remaining
end

local function prefetchItems(carts)
  local skus, seen = {}, {}
  for _, cart in ipairs(carts) do
    if not seen[cart] then
      seen[cart] = true
      for _, line in ipairs(linesOf[cart]) do skus[#skus + 1] = line.sku end
    end
  end
  storedItems.prefetch(skus)
end

purchases.prefetch(column(1, WIDTH))
if not shut then
  buyers.prefetch(column(3, WIDTH))
  prefetchItems(column(5, WIDTH))
end

local reply, n, args = { 'ok', now, expiresAt }, 3, ARGV
for i = 1, #args, WIDTH do
  n = n + 1
  reply[n] = decide(args[i], args[i + 1], args[i + 2], args[i + 3], args[i + 4])
end
commit()
return reply
