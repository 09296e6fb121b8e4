-- `unpack` fails near 8,000 values, so bulk commands go in slices.
local SLICE = 2000

local function callInSlices(command, key, values)
  for i = 1, #values, SLICE do redis.call(command, key, unpack(values, i, math.min(i + SLICE - 1, #values))) end
end

local function memoized(compute)
  return setmetatable({}, { __index = function(known, key)
    local value = compute(key)
    known[key] = value
    return value
  end })
end

-- A Redis hash, read in bulk and written in bulk. `values[field]` is false for a missing field.
-- Nothing reaches Redis before `flush`.
local function hash(key)
  local values, writes, n = memoized(function(field) return redis.call('HGET', key, field) end), {}, 0
  local self = { values = values }

  function self.prefetch(fields)
    for first = 1, #fields, SLICE do
      local found = redis.call('HMGET', key, unpack(fields, first, math.min(first + SLICE - 1, #fields)))
      for i = 1, #found do
        local field = fields[first + i - 1]
        if n == 0 or rawget(values, field) == nil then values[field] = found[i] end
      end
    end
  end

  function self.set(field, value)
    values[field], writes[n + 1], writes[n + 2], n = value, field, value, n + 2
  end

  function self.flush()
    callInSlices('HSET', key, writes)
  end

  return self
end

-- Every `width`-th argument, from `first` on.
local function column(first, width)
  local values, n, args = {}, 0, ARGV
  for i = first, #args, width do
    n = n + 1
    values[n] = args[i]
  end
  return values
end
