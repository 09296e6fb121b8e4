-- The units that count towards each owner's limits. An owner is a buyer, or an identity's hash behind a \1.
-- Most want one SKU, so it shares a field with their total; each further SKU has a field of its own.
local bulk = require('lib/bulk')

local LAYOUT = '>I6I6s' -- cart units in all, units of the owner's first SKU, that SKU; then WAITS, if a buyer does
local WAITS, HASH_LENGTH = 'w', 16
local stored = bulk.hash(require('lib/keys').buyers)
local values = stored.values
-- `known[owner]` is false for one who has never had anything.
local owners = { known = values }

-- The owners, each {key, index}, of a purchase's identities. One that is sent twice counts once.
owners.ofIdentities = bulk.memoized(function(hashes)
  local list, seen = {}, {}
  for at = 1, #hashes, HASH_LENGTH do
    local key = '\1' .. string.sub(hashes, at, at + HASH_LENGTH - 1)
    if not seen[key] then seen[key], list[#list + 1] = true, { key = key, index = (at - 1) / HASH_LENGTH } end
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

-- Adds a cart (sign 1), takes it away (-1) or neither (0). Unless `waits` is nil, it says whether the buyer now waits.
function owners.add(owner, cart, sign, waits)
  local bytes, takes = values[owner], cart.takes
  if not bytes and #takes == 1 then
    cart.newOwner = cart.newOwner or struct.pack(LAYOUT, cart.units, cart.units, takes[1].sku)
    return stored:set(owner, waits and cart.newOwner .. WAITS or cart.newOwner)
  end
  local total, units, firstSku = 0, 0, takes[1].sku
  if bytes then total, units, firstSku = struct.unpack(LAYOUT, bytes) end
  if waits == nil then waits = owners.isWaiting(owner) end
  for i = 1, sign == 0 and 0 or #takes do
    local sku, quantity = takes[i].sku, sign * takes[i].quantity
    if sku == firstSku then
      units = units + quantity
    else
      stored:set(owner .. '\t' .. sku, string.format('%d', owners.units(owner, sku) + quantity))
    end
  end
  stored:set(owner, struct.pack(LAYOUT, total + sign * cart.units, units, firstSku) .. (waits and WAITS or ''))
end

function owners.prefetch(names) stored:prefetch(names) end

function owners.flush() stored:flush() end

return owners
