-- Says how far a follower has come in a sale.
-- ARGV: the follower's id.
-- Reply: 'ok', saleCreatedAt, the feed's last seq, the seq that the follower last reported, how many events it has set
--   aside, 1 if it is time to retry those.
local sale, refusal = require('lib/sale').find('')
if not sale then return refusal end

local position, count, retryDue = require('follow/lib/set-aside').progress(ARGV[1])
return { 'ok', sale.createdAt, sale.seq, position, count, retryDue and 1 or 0 }
