-- The sale's events. Nothing else touches their key. An event's seq is its position, from 1.
local bulk, keys = require('lib/bulk'), require('lib/keys')

local storedCount, hasFields = nil, false
-- `appended` has the events that `flush` will write.
local feed = { appended = {} }

function feed.append(event, fields)
  if fields and fields ~= '' then event, hasFields = event .. fields, true end
  feed.appended[#feed.appended + 1] = event
end

function feed.latestSeq()
  storedCount = storedCount or redis.call('LLEN', keys.feed)
  return storedCount + #feed.appended
end

-- Writes what was appended, and takes the sale to the version that can hold it.
function feed.flush()
  bulk.call('RPUSH', keys.feed, feed.appended)
  feed.appended, storedCount = {}, nil
  if not hasFields then return end
  local latest = require('lib/format/version').LATEST
  if require('lib/sale').version < latest then redis.call('HSET', keys.sale, 'version', latest) end
end

function feed.eventAt(seq) return redis.call('LINDEX', keys.feed, seq - 1) end

-- Adds the events after a seq to a list, up to a number of events or about half a megabyte.
function feed.readInto(list, after, mostEvents)
  local seq, last, bytesLeft, largest, slice = after, after + mostEvents, 512 * 1024, 1, 8
  while seq < last do
    local events = redis.call('LRANGE', keys.feed, seq, math.min(seq + slice, last) - 1)
    for i = 1, #events do
      local size = #events[i]
      seq, bytesLeft, list[#list + 1] = seq + 1, bytesLeft - size, events[i]
      if bytesLeft <= 0 then return end
      if size > largest then largest = size end
    end
    if #events < slice then return end
    -- Events run from 60 bytes to megabytes, so slices grow step by step, and are sized by the largest seen.
    slice = math.min(4 * slice, 128, math.ceil(bytesLeft / largest))
  end
end

return feed
