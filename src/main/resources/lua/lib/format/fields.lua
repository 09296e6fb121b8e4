-- Named fields: "name US value RS" for each. Users' text has no control characters, so nothing needs escaping.
local fields = {}

-- Adds the fields of some text to a table. Their values stay text.
function fields.decode(text, into)
  for name, value in string.gmatch(text, '([^\31]+)\31([^\30]*)\30') do into[name] = value end
  return into
end

-- The value of a field that is there, after some position, and is not the first.
function fields.find(text, from, name)
  local _, nameEnd = string.find(text, '\30' .. name .. '\31', from, true)
  return string.sub(text, nameEnd + 1, string.find(text, '\30', nameEnd, true) - 1)
end

-- One field. A value that is nil, false or empty is left out.
function fields.encode(name, value)
  if not value or value == '' then return '' end
  if value == true then value = '1' elseif type(value) == 'number' then value = string.format('%d', value) end
  return name .. '\31' .. value .. '\30'
end

return fields
