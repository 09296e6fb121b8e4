-- Puts a follower that has no position in this sale at the end of its feed.
-- ARGV: the sale's creation time, the follower's id.
local follower, sale = require('lib/follower'), require('lib/sale')
local refusal = sale.refusal or sale.replacedRefusal(ARGV[1])
if refusal then return refusal end

if not follower.position(ARGV[2]) then follower.setPosition(ARGV[2], require('lib/feed').latestSeq()) end
return { 'ok' }
