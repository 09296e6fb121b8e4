-- Reads on in the feed.
-- ARGV: the seq after which to read, that event's digest ('' not to check it), most events.
-- Reply: 'ok', now, '', the feed's last seq, 1 if the digest is right, then blocks (lib/blocks).
local blocks = require('lib/blocks')

local tx, refusal = require('lib/transaction').open()
if not tx then return refusal end

local after = tonumber(ARGV[1])
local isIntact = ARGV[2] == '' or require('lib/bookmark').isIntact(after, ARGV[2])
local reply = { 'ok', now, '', tx.seq, isIntact and 1 or 0 }
if isIntact and after < tx.seq then blocks.readInto(reply, after, tonumber(ARGV[3])) end
return reply
