-- ARGV: a bookmark, most events.
-- Reply: 'ok', 1 if the bookmark is intact, the feed's last seq, the digest of the next bookmark, then the events.
local bookmark, feed = require('lib/bookmark'), require('lib/feed')
if bookmark.refusal then return bookmark.refusal end

local reply = { 'ok', bookmark.intact and 1 or 0, feed.latestSeq(), ARGV[3] }
if bookmark.intact and bookmark.seq < feed.latestSeq() then
  feed.readInto(reply, bookmark.seq, tonumber(ARGV[4]))
  reply[4] = redis.sha1hex(reply[#reply])
end
return reply
