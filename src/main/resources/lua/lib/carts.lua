-- Carts, as Java has expanded them: a line for each item that the cart takes, the items that it uses included.
--
-- Decoded, a cart is a list of {item, own, taken}. `own` is what the buyer asked for of that item, and `taken` adds
-- what the cart's other items use. `units` is the sum of `own`. A crowd shares few carts, so each is decoded once in a
-- call, and other modules keep with it what does not depend on the buyer.
--
-- A purchase with alternatives has several carts, with a line for position 0 between them. They decode to what limits
-- count: the most of each item that any of them takes, and the largest `units`. The carts themselves are its `choices`.
local stock = require('lib/stock')

local LINE, LINE_LENGTH = '>I2I3I6', 11 -- position, own, taken
local carts = { LINE = LINE }

local function mostOf(choices)
  local most, lineOf = { units = 0, choices = choices }, {}
  for _, cart in ipairs(choices) do
    most.units = math.max(most.units, cart.units)
    for _, line in ipairs(cart) do
      if not lineOf[line.item] then
        lineOf[line.item] = { item = line.item, own = 0, taken = 0 }
        most[#most + 1] = lineOf[line.item]
      end
      lineOf[line.item].taken = math.max(lineOf[line.item].taken, line.taken)
    end
  end
  return most
end

local function decode(tx, bytes)
  local cart = { units = 0, bytes = bytes }
  for at = 1, #bytes, LINE_LENGTH do
    local position, own, taken = struct.unpack(LINE, bytes, at)
    if position == 0 then
      local others = carts.of(tx, string.sub(bytes, at + LINE_LENGTH))
      cart.bytes = string.sub(bytes, 1, at - 1)
      tx.carts[cart.bytes] = tx.carts[cart.bytes] or cart
      local most = mostOf({ tx.carts[cart.bytes], unpack(others.choices or { others }) })
      most.bytes = bytes
      return most
    end
    cart[#cart + 1], cart.units = { item = stock.item(tx, position), own = own, taken = taken }, cart.units + own
  end
  return cart
end

function carts.of(tx, bytes)
  local cart = tx.carts[bytes]
  if not cart then
    cart = decode(tx, bytes)
    tx.carts[bytes], tx.work = cart, tx.work + #cart
  end
  return cart
end

-- The first line that cannot be had now, or nothing if the cart fits.
function carts.lack(cart)
  for i = 1, #cart do
    local line = cart[i]
    local item = line.item
    if line.taken > item.available or item.paused == 1 then return line end
  end
end

return carts
