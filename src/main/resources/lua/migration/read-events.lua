-- Reads a page of the old events that are left: up to 1,000, or about 128 KB.
-- ARGV: see migration/lib/run, then how many events to skip, and the only type of event to answer (0 for all).
-- Reply: 'ok', how many events it has read, then the events.
local run = require('migration/lib/run')
local refusal = run.refusal()
if refusal then return refusal end

local MOST_EVENTS, MOST_BYTES = 1000, 128 * 1024
local skip, wanted = tonumber(ARGV[3]), tonumber(ARGV[4])
local reply, size, read, bytes, largest, slice = { 'ok' }, 2, 0, 0, 1, 8
while slice > 0 do
  local events = redis.call('LRANGE', run.old.feed, skip + read, skip + read + slice - 1)
  for _, event in ipairs(events) do
    if wanted == 0 or string.byte(event) == wanted then reply[size + 1], size = event, size + 1 end
    read, bytes = read + 1, bytes + #event
    if bytes >= MOST_BYTES then break end
    if #event > largest then largest = #event end
  end
  -- Events run from 60 bytes to megabytes, so slices grow step by step, and are sized by the largest seen.
  slice = #events < slice and 0 or math.min(4 * slice, MOST_EVENTS - read, math.ceil((MOST_BYTES - bytes) / largest))
end
reply[2] = read
return reply
