-- A Redis hash as one call sees it. `values` has what was read or set, and nothing reaches Redis before `flush`.
local READ_SLICE, WRITE_SLICE, BYTES_PER_WORK = 64, 1000, 400
local hash = {}

function hash.new(key) return { key = key, values = {}, writes = {}, size = 0 } end

-- Answers false for a field that is missing.
function hash.get(tx, h, field)
  local value = h.values[field]
  if value == nil then
    value = redis.call('HGET', h.key, field)
    h.values[field], tx.work = value, tx.work + (value and #value / BYTES_PER_WORK or 0)
  end
  return value
end

-- Reads fields[first] to fields[last] with few commands, and answers the last index that it read. A value can be a
-- thousand times its usual size, so it stops early when the call has done its share of work.
function hash.prefetch(tx, h, fields, first, last)
  local values = h.values
  for from = first, last, READ_SLICE do
    local to, bytes = math.min(from + READ_SLICE - 1, last), 0
    local found = redis.call('HMGET', h.key, unpack(fields, from, to))
    for i = 1, to - from + 1 do
      local value = found[i]
      if value then
        local field = fields[from + i - 1]
        if values[field] == nil then values[field] = value end
        bytes = bytes + #value
      end
    end
    tx.work = tx.work + bytes / BYTES_PER_WORK
    if tx.work >= tx.budget then return to end
  end
  return last
end

-- For a call that only passes values on: adds them to a list, with '' for a missing one, and answers that list. It
-- stops early as `prefetch` does, but keeps nothing in `values`.
function hash.copyInto(list, tx, h, fields)
  local size = #list
  for from = 1, #fields, READ_SLICE do
    local found, bytes = redis.call('HMGET', h.key, unpack(fields, from, math.min(from + READ_SLICE - 1, #fields))), 0
    for i = 1, #found do
      local value = found[i] or ''
      list[size + i], bytes = value, bytes + #value
    end
    size, tx.work = size + #found, tx.work + bytes / BYTES_PER_WORK
    if tx.work >= tx.budget then break end
  end
  return list
end

function hash.set(h, field, value)
  local writes, size = h.writes, h.size + 2
  h.values[field], writes[size - 1], writes[size], h.size = value, field, value, size
end

function hash.delete(h, field)
  h.deleted = h.deleted or {}
  h.values[field], h.deleted[#h.deleted + 1] = false, field
end

-- Runs a command on a list of any length. `unpack` fails near 8,000 values.
function hash.inSlices(command, key, values)
  for i = 1, #values, WRITE_SLICE do
    redis.call(command, key, unpack(values, i, math.min(i + WRITE_SLICE - 1, #values)))
  end
end

function hash.flush(h)
  if h.size > 0 then hash.inSlices('HSET', h.key, h.writes) end
  if not h.deleted then return end
  local gone = {}
  for _, field in ipairs(h.deleted) do gone[#gone + 1] = not h.values[field] and field or nil end
  hash.inSlices('HDEL', h.key, gone)
end

return hash
