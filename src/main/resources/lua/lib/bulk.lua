-- Reading and writing many values with few commands.
local WRITE_SLICE = 2000 -- `unpack` fails near 8,000 values
local READ_SLICE, MOST_BYTES_AHEAD = 64, 512 * 1024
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

-- A Redis hash. `values[field]` is false for a missing field, and nothing reaches Redis before `flush`.
-- `writes` has each field and value that is set, in turn.
function bulk.hash(key)
  return { key = key, writes = {}, values = bulk.memoized(function(field) return redis.call('HGET', key, field) end) }
end

-- A value can be a thousand times its usual size, so this reads only so far ahead.
function bulk.prefetch(hash, fields)
  local values, count, bytes, hasWrites = hash.values, #fields, 0, hash.writes[1]
  for before = 0, count - 1, READ_SLICE do
    local found = redis.call('HMGET', hash.key, unpack(fields, before + 1, math.min(before + READ_SLICE, count)))
    for i = 1, #found do
      local value = found[i]
      if not hasWrites or rawget(values, fields[before + i]) == nil then values[fields[before + i]] = value end
      if value then bytes = bytes + #value end
    end
    if bytes > MOST_BYTES_AHEAD then return end
  end
end

function bulk.set(hash, field, value)
  local writes = hash.writes
  local size = #writes
  hash.values[field], writes[size + 1], writes[size + 2] = value, field, value
end

function bulk.flush(hash) bulk.call('HSET', hash.key, hash.writes) end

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
