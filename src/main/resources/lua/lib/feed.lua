-- Calls `visit(seq, event)` for the events after `after`, until it answers true or a budget of events or bytes is
-- spent. Answers the last seq visited.
local function scanFeed(after, mostEvents, mostBytes, visit)
  local seq, last, largest, count = after, after + mostEvents, 1, 8
  while count > 0 do
    local slice = redis.call('LRANGE', FEED, seq, math.min(seq + count, last) - 1)
    for i = 1, #slice do
      local size = #slice[i]
      seq, mostBytes = seq + 1, mostBytes - size
      if size > largest then largest = size end
      if visit(seq, slice[i]) or mostBytes <= 0 then return seq end
    end
    if #slice < count or seq == last then break end
    -- Events run from 60 bytes to megabytes, so a slice is sized by the largest seen.
    count = math.min(250, math.ceil(mostBytes / largest))
  end
  return seq
end
