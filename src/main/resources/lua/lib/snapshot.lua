-- Replies that describe a sale. store/sale/SaleReply.java reads them.
local keys = require('lib/keys')

local snapshot = {}

-- Some items, and those that they use, which say how many can be had.
local function someItems(skus)
  local pairsFound, seen, items = {}, {}, require('lib/format/item')
  local function add(sku)
    local bytes = not seen[sku] and redis.call('HGET', keys.items, sku)
    if not bytes then return end
    seen[sku], pairsFound[#pairsFound + 1], pairsFound[#pairsFound + 2] = true, sku, bytes
    for _, use in ipairs(require('lib/format/cart').decode(items.decode(sku, bytes).uses or '')) do add(use.sku) end
  end
  for _, sku in ipairs(skus) do add(sku) end
  return pairsFound
end

-- The sale with all its items, or those of a list of SKUs. It reads Redis, so it comes after any commit.
function snapshot.of(outcome, skus)
  return { outcome, now, require('lib/feed').latestSeq(), redis.call('HLEN', keys.items),
    redis.call('HMGET', keys.sale, 'createdAt', 'rules', 'available', 'held', 'sold', 'waiting', 'drawnAt', 'seed'),
    skus and someItems(skus) or redis.call('HGETALL', keys.items) }
end

-- Items are never removed, so the last two tell the sender whether the SKUs that it remembers are still all of them.
function snapshot.unknownSku(sku)
  return { 'unknown-sku', sku, require('lib/sale').createdAt, redis.call('HLEN', keys.items) }
end

return snapshot
