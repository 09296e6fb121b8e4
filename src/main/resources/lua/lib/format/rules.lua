-- A sale's rules: paused, opensAt, closesAt (both infinite when absent), limit, hold and max hold seconds. Every other
-- rule is a field under its name in inventory/Rule.java, absent while it has its default, so a new one needs nothing
-- here.
local LAYOUT, LENGTH = '>BddI6I4I4', 31
local codec = {}

function codec.decode(bytes)
  local paused, opensAt, closesAt, limit, hold, maxHold = struct.unpack(LAYOUT, bytes)
  local rules = { paused = paused, opensAt = opensAt, closesAt = closesAt, limitPerBuyer = limit,
    holdSeconds = hold, maxHoldSeconds = maxHold }
  return #bytes > LENGTH and require('lib/format/fields').decode(string.sub(bytes, LENGTH + 1), rules) or rules
end

-- Answers the fixed part and the fields, which an event keeps apart.
function codec.encode(rules)
  local fields = {}
  for name, value in pairs(rules) do
    if type(value) == 'string' then fields[#fields + 1] = require('lib/format/fields').encode(name, value) end
  end
  table.sort(fields)
  return struct.pack(LAYOUT, rules.paused, rules.opensAt, rules.closesAt, rules.limitPerBuyer, rules.holdSeconds,
    rules.maxHoldSeconds), table.concat(fields)
end

return codec
