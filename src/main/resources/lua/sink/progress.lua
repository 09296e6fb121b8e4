-- ARGV: the sink's id.
-- Reply: 'ok', saleCreatedAt, the feed's last seq, the seq that the sink last reported.
--#include lib/format lib/keys lib/sale
return { 'ok', saleCreatedAt, redis.call('LLEN', FEED), tonumber(redis.call('HGET', SALE, 'sink:' .. ARGV[1]) or 0) }
