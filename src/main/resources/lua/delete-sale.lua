-- ARGV: the creation time of the sale to delete, 1 to force it, then the ids of the sinks that must have copied it.
-- Reply: 'ok', or a refusal.
--#include lib/format lib/keys lib/sale
-- A call that is sent again must not hit a sale created since.
if tonumber(ARGV[1]) ~= saleCreatedAt then return { 'ok' } end
-- The creation time tells a sale from its successor, so the two must not share a millisecond.
if now == saleCreatedAt then return redis.error_reply('TRYAGAIN The sale was created just now') end

local function useOfSale()
  if redis.call('HLEN', PURCHASES) == 1 then return end -- only the placeholder
  if now < rules.closesAt then return 'is not closed' end
  if redis.call('HGET', SALE, 'held') ~= '0' then return 'still has holds' end
  for i = 3, #ARGV do
    local copied = tonumber(redis.call('HGET', SALE, 'sink:' .. ARGV[i]) or 0)
    if copied < redis.call('LLEN', FEED) then return 'is not yet fully copied by the sink ' .. ARGV[i] end
  end
end

local use = ARGV[2] ~= '1' and useOfSale()
if use then return { 'sale-in-use', use } end
redis.call('UNLINK', unpack(KEYS))
return { 'ok' }
