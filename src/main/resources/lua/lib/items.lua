-- The sale's items, and carts as seen against them.
local bulk, codec, cartCodec = require('lib/bulk'), require('lib/format/item'), require('lib/format/cart')

local stored, changed = bulk.hash(require('lib/keys').items), {}
local bySku = bulk.memoized(function(sku) return stored.values[sku] and codec.decode(sku, stored.values[sku]) end)
local linesOf = bulk.memoized(cartCodec.decode)

-- Adds what a cart's items use to what it takes.
local function addUsed(cart)
  local takes, bySkuTaken, used = {}, {}, {}
  local function take(sku, quantity)
    local line = bySkuTaken[sku] or { sku = sku, quantity = 0, item = bySku[sku] }
    if line.quantity == 0 then bySkuTaken[sku], takes[#takes + 1] = line, line end
    line.quantity = line.quantity + quantity
  end
  for _, line in ipairs(cart.lines) do take(line.sku, line.quantity) end
  for _, line in ipairs(cart.lines) do
    for _, use in ipairs(linesOf[line.item.uses or '']) do
      local quantity = line.quantity * use.quantity
      take(use.sku, quantity)
      used[use.sku], cart.usedUnits = (used[use.sku] or 0) + quantity, cart.usedUnits + quantity
    end
  end
  cart.takes, cart.used = takes, cartCodec.encode(used, takes)
end

-- A cart, by its text. A crowd shares few, so others keep with it what does not depend on the buyer.
--   lines: its own, each {sku, quantity, item}; units: their sum
--   takes: the lines with what their items use, one for each item; used: that addition as text; usedUnits: its sum
--   unknown: the first SKU that the sale lacks, if any, and then nothing else is set
local carts = bulk.memoized(function(text)
  local lines, units, usesOthers = linesOf[text], 0, false
  for i = 1, #lines do
    local line = lines[i]
    line.item = bySku[line.sku]
    if not line.item then return { unknown = line.sku } end
    units, usesOthers = units + line.quantity, usesOthers or line.item.uses
  end
  local cart = { lines = lines, units = units, takes = lines, usedUnits = 0 }
  if usesOthers then addUsed(cart) end
  return cart
end)

-- An item that is put in `changed`, under its SKU, is written by `flush`.
local items = { bySku = bySku, carts = carts, changed = changed }

function items.prefetch(skus) bulk.prefetch(stored, skus) end

function items.prefetchCarts(texts)
  local skus, seen = {}, {}
  for i = 1, #texts do
    local text = texts[i]
    if not seen[text] then
      seen[text] = true
      for _, line in ipairs(linesOf[text]) do skus[#skus + 1] = line.sku end
    end
  end
  bulk.prefetch(stored, skus)
end

function items.flush()
  for sku, item in pairs(changed) do bulk.set(stored, sku, codec.encode(item)) end
  bulk.flush(stored)
end

return items
