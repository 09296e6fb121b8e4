-- Reads a bookmark from ARGV 1 to 3: the sale's creation time, a seq (0 for the start), and that event's digest.
-- `intact` says whether the feed still has that event: a failover can give its seq to another.
if tonumber(ARGV[1]) ~= saleCreatedAt then return { 'sale-replaced' } end
local bookmark = tonumber(ARGV[2])
local intact = bookmark == 0 or redis.sha1hex(redis.call('LINDEX', FEED, bookmark - 1) or '') == ARGV[3]
