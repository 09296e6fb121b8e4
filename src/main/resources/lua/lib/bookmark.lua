-- A follower's bookmark is a seq (0 for the start) and that event's digest.
local bookmark = {}

-- Whether the feed still has that event: a failover can give its seq to another.
-- A migration keeps only the start of each digest that an earlier format gave.
function bookmark.isIntact(seq, given)
  if seq == 0 then return true end
  local digest = require('lib/blocks').digest(seq)
  return digest and string.sub(given, 1, #digest) == digest
end

-- Answers {seq, intact}, or nil and a refusal. `createdAt` is that of the sale which the follower means.
function bookmark.read(createdAt, seq, digest)
  local sale, refusal = require('lib/sale').find(createdAt)
  return sale and { seq = tonumber(seq), intact = bookmark.isIntact(tonumber(seq), digest) }, refusal
end

return bookmark
