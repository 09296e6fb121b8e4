-- A cart is text, a line of "sku TAB quantity LF" for each SKU. Decoded, it is a list of {sku, quantity}.
local cart = {}

function cart.decode(text)
  local lines, n = {}, 0
  for sku, quantity in string.gmatch(text, '([^\t]+)\t(%d+)\n') do
    n = n + 1
    lines[n] = { sku = sku, quantity = tonumber(quantity) }
  end
  return lines
end

-- A table from SKU to quantity.
function cart.unitsOf(lines)
  local units = {}
  for _, line in ipairs(lines) do units[line.sku] = line.quantity end
  return units
end

-- The units of a table from SKU to quantity, in the order of some lines.
function cart.encode(units, order)
  local lines = {}
  for _, line in ipairs(order) do
    if (units[line.sku] or 0) > 0 then lines[#lines + 1] = string.format('%s\t%d\n', line.sku, units[line.sku]) end
  end
  return table.concat(lines)
end

return cart
