-- ARGV: saleCreatedAt ('' for any), after, most events.
-- Reply: 'ok', saleCreatedAt, the feed's last seq, then the events.
--#include lib/format lib/keys lib/sale lib/feed
local MOST_BYTES = 512 * 1024
if ARGV[1] ~= '' and tonumber(ARGV[1]) ~= saleCreatedAt then return { 'sale-replaced' } end

local reply = { 'ok', saleCreatedAt, redis.call('LLEN', FEED) }
if tonumber(ARGV[2]) < reply[3] then
  scanFeed(tonumber(ARGV[2]), tonumber(ARGV[3]), MOST_BYTES, function(_, event) reply[#reply + 1] = event end)
end
return reply
