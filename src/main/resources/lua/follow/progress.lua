-- ARGV: the follower's id.
-- Reply: 'ok', saleCreatedAt, the feed's last seq, the seq that the follower last reported.
local sale = require('lib/sale')
return sale.refusal
  or { 'ok', sale.createdAt, require('lib/feed').latestSeq(), require('lib/follower').position(ARGV[1]) or 0 }
