-- ARGV: the creation time of the sale to delete, 1 to force it, then the ids of the followers that must have seen it.
-- Reply: 'ok', or a refusal.
local keys, sale = require('lib/keys'), require('lib/sale')
local refusal = sale.refusal or sale.keyRefusal()
if refusal then return refusal end

-- A call that is sent again must not hit a sale created since.
if tonumber(ARGV[1]) ~= sale.createdAt then return { 'ok' } end
-- The creation time tells a sale from its successor, so the two must not share a millisecond.
if now == sale.createdAt then return redis.error_reply('TRYAGAIN The sale was created just now') end

local function useOfSale()
  if redis.call('HLEN', keys.purchases) == 1 then return end -- only the placeholder
  if sale.state() ~= 'sale-closed' then return 'is not closed' end
  if redis.call('HGET', keys.sale, 'held') ~= '0' then return 'still has holds' end
  for i = 3, #ARGV do
    if (require('lib/follower').position(ARGV[i]) or 0) < require('lib/feed').latestSeq() then
      local webhook = string.match(ARGV[i], '^webhook:(.*)')
      return webhook and 'is not yet fully delivered by the webhook ' .. webhook
        or 'is not yet fully copied by the sink ' .. ARGV[i]
    end
  end
end

local use = ARGV[2] ~= '1' and useOfSale()
if use then return { 'sale-in-use', use } end
redis.call('UNLINK', unpack(KEYS))
return { 'ok' }
