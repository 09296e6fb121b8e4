-- A sale's index, which leads from a term to the events that may have it. See docs/architecture.md#the-index.
--
-- The feed is cut into segments, and each segment has 128 buckets, which are fields of the hash `index`.
-- A term is 3 bytes: its bucket, and a fingerprint. An entry of a bucket is 4 bytes: a fingerprint, and the event's
-- offset in the segment. Entries are in the order of their events. The field `through` is the last seq indexed.
local key = require('lib/keys').index

local SEGMENT, MOST_BYTES, MOST_FIELDS = 8192, 512 * 1024, 32
local buckets = { COUNT = 128 }

function buckets.segmentOf(seq) return math.floor(seq / SEGMENT) end

function buckets.offsetOf(seq) return struct.pack('>I2', seq % SEGMENT) end

function buckets.name(segment, bucket) return struct.pack('>I3B', segment, bucket) end

function buckets.through() return tonumber(redis.call('HGET', key, 'through')) or 0 end

-- Where the next entry begins, from the entry at `from` on, that has these two bytes at its start (part 0, the
-- fingerprint) or at its end (part 2, the offset).
function buckets.next(entries, bytes, part, from)
  local at = string.find(entries, bytes, from + part, true)
  while at and (at - 1) % 4 ~= part do at = string.find(entries, bytes, at + 1, true) end
  return at and at - part
end

-- Finds up to `most` seqs after `after`, and up to `last`, which must be indexed. Answers them, and the seq up to
-- which it has looked. That is less than `last` if it found enough, or has done its share of work.
function buckets.find(term, after, last, most)
  local bucket, fingerprint, seqs = string.byte(term), string.sub(term, 2), {}
  local first, lastSegment, count, bytes = buckets.segmentOf(after + 1), buckets.segmentOf(last), 1, 0
  while first <= lastSegment do
    if bytes >= MOST_BYTES then return seqs, first * SEGMENT - 1 end
    local names = {}
    for i = 1, math.min(count, lastSegment - first + 1) do names[i] = buckets.name(first + i - 1, bucket) end
    for i, entries in ipairs(redis.call('HMGET', key, unpack(names))) do
      local at = entries and buckets.next(entries, fingerprint, 0, 1)
      while at do
        local seq = (first + i - 1) * SEGMENT + struct.unpack('>I2', entries, at + 2)
        if seq > after and seq <= last then seqs[#seqs + 1] = seq end
        if #seqs == most then return seqs, seq end
        at = buckets.next(entries, fingerprint, 0, at + 4)
      end
      bytes = bytes + #(entries or '')
    end
    -- One buyer can fill a bucket with 32 KB, so it asks for few at first.
    first, count = first + #names, math.min(2 * count, MOST_FIELDS)
  end
  return seqs, last
end

return buckets
