-- Decides a batch of purchases.
-- ARGV: the requests, packed one after the other.
-- Reply: 'ok', now, expiresAt (0 when confirmed at once), then per request one of
--   what remains of each line, packed;  {'known', record};  a refusal;  the index of an earlier, equal refusal.
--#include lib/format lib/hash lib/keys lib/sale lib/buyers lib/ledger lib/rules
local REQUEST = '>c16c22sss' -- id, token, buyer, reference, cart
local shut = windowRefusal()
local status = rules.holdSeconds > 0 and HELD or CONFIRMED
local expiresAt = status == HELD and now + rules.holdSeconds * 1000 or 0
local encodeNew = newPurchaseEncoder(status, now, expiresAt)
local counter, deadline = COUNTER[status], status == HELD and expiresAt
local reply, n = { 'ok', now, expiresAt }, 3

-- Most of a crowd is turned away for one shortage, and saying so again costs Redis more than finding it.
-- Until a unit moves, an equal cart gets the first refusal's index in the reply, which Java counts from 0.
local function shortage(lines)
  if lines.shortAsOf == linesMoved then return lines.shortageAt end
  local refusal = stockRefusal(lines)
  if refusal then lines.shortAsOf, lines.shortageAt = linesMoved, n - 1 end
  return refusal
end

local function decide(id, token, buyer, reference, cart)
  if records[id] and settled(id) then return { 'known', records[id] } end
  local lines = linesOf[cart]
  local refusal = shut or buyerRefusal(lines, buyer) or shortage(lines)
  if refusal then return refusal end
  if REDIS_IS_FULL then return { 'redis-full' } end

  transfer(lines, buyer, 'available', counter)
  local remaining = ''
  for i = 1, #lines do remaining = remaining .. pack('>I6', items[lines[i].sku].available) end
  store(id, deadline, encodeNew(id, token, remaining, buyer, reference, cart))
  return remaining
end

local function prefetchItems(carts)
  local skus, seen = {}, {}
  for i = 1, #carts do
    local cart = carts[i]
    if not seen[cart] then
      seen[cart] = true
      for _, line in ipairs(linesOf[cart]) do skus[#skus + 1] = line.sku end
    end
  end
  storedItems.prefetch(skus)
end

local ids, tokens, names, references, carts, count = {}, {}, {}, {}, {}, 0
local packed, at = ARGV[1], 1
while at <= #packed do
  count = count + 1
  ids[count], tokens[count], names[count], references[count], carts[count], at = unpackBytes(REQUEST, packed, at)
end

-- A lone request reads its few fields one by one, which is cheaper than gathering them.
if count > 1 then
  purchases.prefetch(ids)
  if not shut then
    buyers.prefetch(names)
    prefetchItems(carts)
  end
end
for i = 1, count do
  n = n + 1
  reply[n] = decide(ids[i], tokens[i], names[i], references[i], carts[i])
end
commit()
return reply
