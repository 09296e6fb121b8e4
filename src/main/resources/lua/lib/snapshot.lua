-- The reply that shows a sale with all its items, or those of a list of SKUs. store/SaleReply.java reads it.
local function snapshot(outcome, skus)
  local items = {}
  if not skus then items = redis.call('HGETALL', ITEMS) end
  for _, sku in ipairs(skus or {}) do
    local item = redis.call('HGET', ITEMS, sku)
    if item then items[#items + 1], items[#items + 2] = sku, item end
  end
  return { outcome, now, redis.call('LLEN', FEED), redis.call('HLEN', ITEMS),
    redis.call('HMGET', SALE, 'createdAt', 'rules', 'available', 'held', 'sold'), items }
end
