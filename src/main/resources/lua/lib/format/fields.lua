-- Named fields, for values that are seldom there. Each is a name, a NUL, a length in 4 bytes, and the value.
-- If a name comes twice the later value counts, so a field can be added without decoding the others.
local fields = {}

function fields.decode(bytes)
  local values, at = {}, 1
  while at <= #bytes do
    local name, value
    name, value, at = struct.unpack('>sI4c0', bytes, at)
    values[name] = value
  end
  return values
end

-- One field, or nothing for nil and false. True is stored as an empty value.
function fields.of(name, value)
  if not value then return '' end
  if value == true then value = '' elseif type(value) == 'number' then value = string.format('%d', value) end
  return struct.pack('>sI4', name, #value) .. value
end

-- The same fields, with some of them changed. False removes one.
function fields.with(bytes, changes)
  local values, encoded = fields.decode(bytes), {}
  for name, value in pairs(changes) do values[name] = value end
  local names = {}
  for name in pairs(values) do names[#names + 1] = name end
  table.sort(names)
  for i, name in ipairs(names) do encoded[i] = fields.of(name, values[name]) end
  return table.concat(encoded)
end

return fields
