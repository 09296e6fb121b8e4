-- ARGV: saleCreatedAt ('' for any), after, most events.
-- Reply: 'ok', saleCreatedAt, the feed's last seq, then the events.
local sale, feed = require('lib/sale'), require('lib/feed')
local refusal = sale.refusal or sale.replacedRefusal(ARGV[1])
if refusal then return refusal end

local reply, after = { 'ok', sale.createdAt, feed.latestSeq() }, tonumber(ARGV[2])
if after < feed.latestSeq() then feed.readInto(reply, after, tonumber(ARGV[3])) end
return reply
