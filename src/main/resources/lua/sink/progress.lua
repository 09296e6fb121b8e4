-- ARGV: the sink's id.
-- Reply: 'ok', saleCreatedAt, the feed's last seq, the seq that the sink last reported.
local sale = require('lib/sale')
return sale.refusal or { 'ok', sale.createdAt, require('lib/feed').latestSeq(),
  tonumber(redis.call('HGET', require('lib/keys').sale, 'sink:' .. ARGV[1]) or 0) }
