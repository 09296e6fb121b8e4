-- Reads the blocks of the feed. A block's id is the seq of its last event, a dash, and its time in microseconds.
local key = require('lib/keys').events

local MOST_BYTES, DIGEST_LENGTH = 256 * 1024, 8
local blocks = {}

local function from(seq, count) return redis.call('XRANGE', key, string.format('%d', seq), '+', 'COUNT', count) end

local function lastSeqOf(block) return tonumber(string.match(block[1], '^%d+')) end

-- What tells an event from one that got the same seq after a failover, or nothing if there is no such event. It is
-- the id of its block, unless the block came from a migration, which keeps a digest for each event.
function blocks.digest(seq)
  local block = from(seq, 1)[1]
  local digests = block and block[2][4]
  if not digests then return block and block[1] end
  local last = #digests - DIGEST_LENGTH * (lastSeqOf(block) - seq)
  return string.sub(digests, last - DIGEST_LENGTH + 1, last)
end

-- Adds to a reply the blocks that have the events after a seq, up to a number of events or about 256 KB. Each block
-- is its id, its events, and its digests or ''.
function blocks.readInto(reply, after, mostEvents)
  local seq, last, bytes, count, size = after, after + mostEvents, 0, 2, #reply
  while seq < last do
    local found, seqBefore, bytesBefore = from(seq + 1, count), seq, bytes
    for _, block in ipairs(found) do
      reply[size + 1], reply[size + 2], reply[size + 3], size = block[1], block[2][2], block[2][4] or '', size + 3
      seq, bytes = lastSeqOf(block), bytes + #block[2][2]
      if seq >= last or bytes >= MOST_BYTES then return end
    end
    if #found < count then return end
    -- Blocks run from 60 bytes to megabytes, so the count grows step by step, and is sized by those just read.
    local growth = math.min(4, (last - seq) / (seq - seqBefore), (MOST_BYTES - bytes) / (bytes - bytesBefore))
    count = math.ceil(count * growth)
  end
end

return blocks
