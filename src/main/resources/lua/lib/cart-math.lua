-- Sums and differences of carts (lib/carts), for refunds and changes.
local carts = require('lib/carts')

local NONE = { own = 0, taken = 0 }
local cartMath = {}

local function byItem(cart)
  local lines = {}
  for _, line in ipairs(cart) do lines[line.item] = line end
  return lines
end

-- The cart `base` plus `other` (sign 1) or less it (sign -1), with its lines in the order of the cart `order`.
function cartMath.sum(tx, order, base, other, sign)
  local ofBase, ofOther, lines = byItem(base), byItem(other), {}
  for _, line in ipairs(order) do
    local a, b = ofBase[line.item] or NONE, ofOther[line.item] or NONE
    if a.taken + sign * b.taken > 0 then
      lines[#lines + 1] = struct.pack(carts.LINE, line.item.position, a.own + sign * b.own, a.taken + sign * b.taken)
    end
  end
  tx.work = tx.work + #order
  return carts.of(tx, table.concat(lines))
end

-- The first item of which the buyer asks more in one cart than in another, or nothing if it fits within the other.
function cartMath.firstExcess(cart, other)
  local had = byItem(other)
  for _, line in ipairs(cart) do
    if line.own > (had[line.item] or NONE).own then return line.item end
  end
end

-- What a new cart needs beyond an old one, in the shape of a cart.
function cartMath.growth(new, old)
  local more, had = { units = math.max(0, new.units - old.units) }, byItem(old)
  for _, line in ipairs(new) do
    local before = had[line.item] or NONE
    if line.taken > before.taken or line.own > before.own then
      more[#more + 1] = { item = line.item, taken = math.max(0, line.taken - before.taken) }
    end
  end
  return more
end

return cartMath
