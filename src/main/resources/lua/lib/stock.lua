-- The counts of the sale's items. Lua knows an item by its position in the catalogue, never by its SKU.
--
-- An item has available, held and sold; `wanted`, its units in first choices that wait; `waiters`, the purchases that
-- wait with it in any cart; its `limit` for one owner (0 for none); and `paused`, which is 1 if it or an item that it
-- uses is paused.
local key = require('lib/keys').stock

local LAYOUT = '>I2I6I6I6dI4I6B' -- position, available, held, sold, wanted, waiters, limit, paused
local stock = {}

-- Makes an item known to the call, from its stored value.
function stock.load(tx, bytes)
  local position, available, held, sold, wanted, waiters, limit, paused = struct.unpack(LAYOUT, bytes)
  local item = { position = position, available = available, held = held, sold = sold, wanted = wanted,
    waiters = waiters, limit = limit, paused = paused, stored = bytes }
  tx.items[position], tx.work = item, tx.work + 1
  return item
end

function stock.item(tx, position)
  return tx.items[position] or stock.load(tx, redis.call('HGET', key, struct.pack('>I2', position)))
end

-- Notes that waiting carts which need `from` or more of an item may now fit.
function stock.free(tx, item, from)
  if item.waiters == 0 then return end
  if not item.freeFrom then tx.freed[#tx.freed + 1] = item end
  item.freeFrom = math.min(from, item.freeFrom or from)
end

-- Moves what some equal carts take from one count to another. With no `to`, the units leave the stock.
function stock.move(tx, cart, from, to, carts)
  for i = 1, #cart do
    local line = cart[i]
    local item, quantity = line.item, carts * line.taken
    if to == 'available' and item.waiters > 0 then stock.free(tx, item, item.available + 1) end
    item[from] = item[from] - quantity
    if to then item[to] = item[to] + quantity end
  end
  local counts = tx.counts
  if from ~= 'available' then counts[from] = counts[from] - carts * cart.units end
  if to and to ~= 'available' then counts[to] = counts[to] + carts * cart.units end
  tx.moves = tx.moves + 1
end

-- The sale's totals can pass 2^53, so Redis adds them up, and gets each change in parts that Lua can count exactly.
local function addToTotals(available, held, sold)
  local sale = require('lib/keys').sale
  if available ~= 0 then redis.call('HINCRBY', sale, 'available', string.format('%d', available)) end
  if held ~= 0 then redis.call('HINCRBY', sale, 'held', string.format('%d', held)) end
  if sold ~= 0 then redis.call('HINCRBY', sale, 'sold', string.format('%d', sold)) end
end

function stock.flush(tx)
  local writes, size, available, held, sold, hasGained = {}, 0, 0, 0, 0, false
  for position, item in pairs(tx.items) do
    local bytes = struct.pack(LAYOUT, position, item.available, item.held, item.sold, item.wanted, item.waiters,
      item.limit, item.paused)
    if bytes ~= item.stored or item.isNew then
      local _, wasAvailable, wasHeld, wasSold = struct.unpack('>I2I6I6I6', item.stored)
      available, held, sold = available + item.available - wasAvailable, held + item.held - wasHeld,
        sold + item.sold - wasSold
      hasGained = hasGained or item.available + item.held > wasAvailable + wasHeld
      writes[size + 1], writes[size + 2], size = string.sub(bytes, 1, 2), bytes, size + 2
      if size == 1000 then
        redis.call('HSET', key, unpack(writes))
        addToTotals(available, held, sold)
        size, available, held, sold = 0, 0, 0, 0
      end
    end
  end
  if size > 0 then redis.call('HSET', key, unpack(writes, 1, size)) end
  addToTotals(available, held, sold)
  if hasGained then tx.counts.gains = tx.counts.gains + 1 end
end

return stock
