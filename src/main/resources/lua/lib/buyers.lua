-- The units that each buyer holds or has bought. Most buyers want one SKU, so it shares a field with their total;
-- each further SKU has a field of its own.
local buyers = hash(BUYERS)
local storedBuyers = buyers.values

-- Answers the buyer's units of this SKU, and in all.
local function unitsOwned(buyer, sku)
  local stored = buyer ~= '' and storedBuyers[buyer]
  if not stored then return 0, 0 end
  local total, units, firstSku = unpackBytes(BUYER, stored)
  if sku ~= firstSku then units = tonumber(storedBuyers[buyer .. '\t' .. sku] or 0) end
  return units, total
end

local function addUnitsOwned(buyer, sku, quantity)
  local stored = storedBuyers[buyer]
  if not stored then return buyers.set(buyer, pack(BUYER, quantity, quantity, sku)) end
  local total, units, firstSku = unpackBytes(BUYER, stored)
  if sku == firstSku then
    units = units + quantity
  else
    buyers.set(buyer .. '\t' .. sku, string.format('%d', unitsOwned(buyer, sku) + quantity))
  end
  buyers.set(buyer, pack(BUYER, total + quantity, units, firstSku))
end
