-- Reads on in the feed. Given a term, it skips the events of which the index knows that they lack it.
-- ARGV: the term or '', the seq after which to read, the last seq to read, most events.
-- Reply: 'ok', now, '', the seq up to which the index has answered, the seqs that it found, then blocks (lib/blocks):
--   those that have the found events, and those that follow the index's end.
local blocks, buckets = require('lib/blocks'), require('index/lib/buckets')

local MOST_FOUND, MOST_BYTES = 250, 256 * 1024

local tx, refusal = require('lib/transaction').open()
if not tx then return refusal end

local term, after, last, most = ARGV[1], tonumber(ARGV[2]), math.min(tonumber(ARGV[3]), tx.seq), tonumber(ARGV[4])
local through = term == '' and after or math.max(after, math.min(buckets.through(), last))
local seqs, reached = {}, after
if after < through then seqs, reached = buckets.find(term, after, through, MOST_FOUND) end

local reply, readTo, bytes = { 'ok', now, '', reached, seqs }, 0, 0
for _, seq in ipairs(seqs) do
  if seq > readTo then
    if bytes >= MOST_BYTES then
      reply[4] = seq - 1
      return reply
    end
    blocks.readInto(reply, seq - 1, 1)
    readTo, bytes = tonumber(string.match(reply[#reply - 2], '^%d+')), bytes + #reply[#reply - 1]
  end
end
if reached == through and through < last then blocks.readInto(reply, through, math.min(most, last - through)) end
return reply
