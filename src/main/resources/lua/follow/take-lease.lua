-- Gives the rest of a sale's feed to one copy of a follower, unless another has it or there is no rest.
-- ARGV: the sale's creation time, the follower's id, the copy's own, the lease in milliseconds.
-- Reply: 'ok', then if it was given, the position's seq and digest.
local feed, follower, sale = require('lib/feed'), require('lib/follower'), require('lib/sale')
local refusal = sale.refusal or sale.replacedRefusal(ARGV[1])
if refusal then return refusal end

local seq = follower.position(ARGV[2]) or 0
if seq >= feed.latestSeq() or not follower.lease(ARGV[2], ARGV[3], tonumber(ARGV[4])) then return { 'ok' } end
return { 'ok', seq, seq == 0 and '' or redis.sha1hex(feed.eventAt(seq)) }
