-- Gives a sale to one copy of a follower, unless another copy has it or there is nothing to send.
-- ARGV: the sale's creation time, the follower's id, the copy's own, the lease in milliseconds.
-- Reply: 'ok', then if it was given, the position's seq and digest, and how many events are set aside.
local follower = require('lib/follower')
local sale, refusal = require('lib/sale').find(ARGV[1])
if not sale then return refusal end

local seq, count, retryDue = require('follow/lib/set-aside').progress(ARGV[2])
if seq >= sale.seq and not retryDue then return { 'ok' } end
if not follower.lease(ARGV[2], ARGV[3], tonumber(ARGV[4])) then return { 'ok' } end
return { 'ok', seq, seq == 0 and '' or require('lib/blocks').digest(seq), count }
