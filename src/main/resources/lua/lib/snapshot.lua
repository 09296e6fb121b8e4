-- Describes a sale, for store/Snapshot.java. It reads Redis, so it comes after any commit.
--
-- `catalogue` is the version that the sender has, or nil if it wants none. `items` is 'all', or the positions of some.
-- Answers: 'ok', now, the feed's mark, the sale's fields, its number of items, its catalogue if the sender has
-- another, and the items.
local keys = require('lib/keys')

local function someItems(positions)
  local items = {}
  for at = 1, #positions, 2 do items[#items + 1] = redis.call('HGET', keys.stock, string.sub(positions, at, at + 1)) end
  return items
end

return function(mark, catalogue, items)
  local stored = redis.call('HMGET', keys.sale, 'catalogue', 'setup', 'createdAt', 'rules', 'commitment', 'pausedBy',
    'seeds', 'shares', 'seq', 'counts', 'available', 'held', 'sold')
  return { 'ok', now, mark, stored, redis.call('HLEN', keys.stock),
    catalogue and catalogue ~= stored[1] and redis.call('GET', keys.catalogue) or '',
    items == 'all' and redis.call('HVALS', keys.stock) or someItems(items) }
end
