-- An item: available, held, sold, limit, position; then the fields `wanted` and `uses` (a cart).
local LAYOUT, LENGTH = '>I6I6I6I6I2', 26
local codec = {}

function codec.decode(sku, bytes)
  local available, held, sold, limit, position = struct.unpack(LAYOUT, bytes)
  local item = { sku = sku, available = available, held = held, sold = sold, limit = limit, position = position,
    wanted = 0 }
  if #bytes > LENGTH then
    require('lib/format/fields').decode(string.sub(bytes, LENGTH + 1), item)
    item.wanted = tonumber(item.wanted)
  end
  return item
end

function codec.encode(item)
  local bytes = struct.pack(LAYOUT, item.available, item.held, item.sold, item.limit, item.position)
  if item.wanted == 0 and not item.uses then return bytes end
  local field = require('lib/format/fields').encode
  return bytes .. field('wanted', item.wanted > 0 and item.wanted) .. field('uses', item.uses)
end

return codec
