-- The units that count towards each owner's limits. An owner is a buyer, or an identity's hash behind a \1.
-- Most want one SKU, so it shares a field with their total; each further SKU has a field of its own.
local bulk = require('lib/bulk')

local LAYOUT = '>I6I6s' -- cart units in all, units of the owner's first SKU, that SKU; then WAITS, if a buyer does
local WAITS, HASH_LENGTH = 'w', 16
local stored = bulk.hash(require('lib/keys').buyers)
local values = stored.values
-- `known[owner]` is false for one who has never had anything.
local owners = { known = values, hash = stored, WAITS = WAITS }

-- The owners of a purchase's identities, in their order. One that repeats an earlier one is false.
owners.ofIdentities = bulk.memoized(function(hashes)
  local list = {}
  for i = 1, #hashes / HASH_LENGTH do
    list[i] = '\1' .. string.sub(hashes, (i - 1) * HASH_LENGTH + 1, i * HASH_LENGTH)
    for earlier = 1, i - 1 do list[i] = list[i] ~= list[earlier] and list[i] end
  end
  return list
end)

-- Answers the owner's units of this SKU, if one is named, and cart units in all.
function owners.units(owner, sku)
  local bytes = owner ~= '' and values[owner]
  if not bytes then return 0, 0 end
  local total, units, firstSku = struct.unpack(LAYOUT, bytes)
  if sku and sku ~= firstSku then units = tonumber(values[owner .. '\t' .. sku] or 0) end
  return units, total
end

function owners.isWaiting(buyer) return values[buyer] and string.sub(values[buyer], -1) == WAITS end

-- What is stored for one whose first cart this is. A crowd shares it.
function owners.ofNewcomer(cart)
  cart.ofNewcomer = cart.ofNewcomer or struct.pack(LAYOUT, cart.units, cart.takes[1].quantity, cart.takes[1].sku)
  return cart.ofNewcomer
end

local function addNewcomer(owner, cart, waits)
  bulk.set(stored, owner, waits and owners.ofNewcomer(cart) .. WAITS or owners.ofNewcomer(cart))
  for i = 2, #cart.takes do
    local take = cart.takes[i]
    take.asText = take.asText or string.format('%d', take.quantity)
    bulk.set(stored, owner .. '\t' .. take.sku, take.asText)
  end
end

-- Adds a cart (sign 1), takes it away (-1) or neither (0). Unless `waits` is nil, it says whether the buyer now waits.
function owners.add(owner, cart, sign, waits)
  local bytes, takes = values[owner], cart.takes
  if not bytes then return addNewcomer(owner, cart, waits) end
  local total, units, firstSku = struct.unpack(LAYOUT, bytes)
  if waits == nil then waits = owners.isWaiting(owner) end
  for i = 1, sign == 0 and 0 or #takes do
    local sku, quantity = takes[i].sku, sign * takes[i].quantity
    if sku == firstSku then
      units = units + quantity
    else
      bulk.set(stored, owner .. '\t' .. sku, string.format('%d', owners.units(owner, sku) + quantity))
    end
  end
  bulk.set(stored, owner, struct.pack(LAYOUT, total + sign * cart.units, units, firstSku) .. (waits and WAITS or ''))
end

return owners
