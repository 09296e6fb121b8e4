-- The shortcuts in this folder serve most of a rush: requests for carts that use nothing, with no identity, actor or
-- presale. They leave exactly what lib/purchasing would, in half the time or less, since a call in Lua costs as much
-- as storing a field. Each answers a batch's requests from one on, and returns the index of the first that it
-- cannot. ModelTest holds both ways to one model.
--
-- This is the one line of each cart that the limits allow a newcomer; false for any other cart.
local items, owners, rules = require('lib/items'), require('lib/owners'), require('lib/sale').rules

return require('lib/bulk').memoized(function(text)
  local cart = items.carts[text]
  local line = not cart.unknown and #cart.takes == 1 and cart.takes[1]
  local function allows(limit) return limit == 0 or line.quantity <= limit end
  if not (line and allows(line.item.limit) and allows(rules.limitPerBuyer)) then return false end
  line.ofNewcomer = owners.ofNewcomer(cart)
  return line
end)
