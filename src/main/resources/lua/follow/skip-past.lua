-- Puts a follower that has no position in this sale at the end of its feed.
-- ARGV: the sale's creation time, the follower's id.
local follower = require('lib/follower')
local sale, refusal = require('lib/sale').find(ARGV[1])
if not sale then return refusal end

if not follower.position(ARGV[2]) then follower.setPosition(ARGV[2], sale.seq) end
return { 'ok' }
