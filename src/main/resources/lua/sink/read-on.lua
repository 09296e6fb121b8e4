-- ARGV: a bookmark, most events.
-- Reply: 'ok', 1 if the bookmark is intact, the feed's last seq, the digest of the next bookmark, then the events.
--#include lib/format lib/keys lib/sale lib/feed sink/bookmark
local MOST_BYTES = 512 * 1024

local reply = { 'ok', intact and 1 or 0, redis.call('LLEN', FEED), ARGV[3] }
if intact and bookmark < reply[3] then
  scanFeed(bookmark, tonumber(ARGV[4]), MOST_BYTES, function(_, event) reply[#reply + 1] = event end)
  reply[4] = redis.sha1hex(reply[#reply])
end
return reply
