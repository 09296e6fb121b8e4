-- Reading and writing many values with few commands.
local WRITE_SLICE = 2000 -- `unpack` fails near 8,000 values
local READ_SLICE, MOST_BYTES_AHEAD = 32, 512 * 1024
local bulk = {}

function bulk.call(command, key, values)
  for i = 1, #values, WRITE_SLICE do
    redis.call(command, key, unpack(values, i, math.min(i + WRITE_SLICE - 1, #values)))
  end
end

-- A table that works out each value when it is first asked for.
function bulk.memoized(compute)
  return setmetatable({}, { __index = function(known, key)
    local value = compute(key)
    known[key] = value
    return value
  end })
end

local Hash = {}
Hash.__index = Hash

-- A Redis hash. `values[field]` is false for a missing field, and nothing reaches Redis before `flush`.
function bulk.hash(key)
  local values = bulk.memoized(function(field) return redis.call('HGET', key, field) end)
  return setmetatable({ key = key, values = values, writes = {}, size = 0 }, Hash)
end

-- A value can be a thousand times its usual size, so this reads only so far ahead.
function Hash:prefetch(fields)
  local values, untouched, bytes, count = self.values, self.size == 0, 0, #fields
  for before = 0, count - 1, READ_SLICE do
    local found = redis.call('HMGET', self.key, unpack(fields, before + 1, math.min(before + READ_SLICE, count)))
    for i = 1, #found do
      local field, value = fields[before + i], found[i]
      if untouched or rawget(values, field) == nil then values[field] = value end
      if value then bytes = bytes + #value end
    end
    if bytes > MOST_BYTES_AHEAD then return end
  end
end

function Hash:set(field, value)
  local writes, size = self.writes, self.size
  self.values[field], writes[size + 1], writes[size + 2], self.size = value, field, value, size + 2
end

function Hash:flush() bulk.call('HSET', self.key, self.writes) end

-- Every `width`-th argument of the script, from `first` on.
function bulk.column(first, width)
  local values, n, args = {}, 0, ARGV
  for i = first, #args, width do
    n = n + 1
    values[n] = args[i]
  end
  return values
end

return bulk
