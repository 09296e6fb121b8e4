-- Moves a follower's position on, never back, and renews one copy's lease.
-- ARGV: a bookmark, the follower's id, the copy's own, the lease in milliseconds (0 gives it up).
-- Reply: 'ok', 1 if the copy may go on.
local follower, setAside = require('lib/follower'), require('follow/lib/set-aside')
local bookmark, refusal = require('lib/bookmark').read(unpack(ARGV, 1, 3))
if not bookmark then return refusal end

if bookmark.intact and bookmark.seq > setAside.progress(ARGV[4]) then setAside.setPosition(ARGV[4], bookmark.seq) end
local leased = follower.lease(ARGV[4], ARGV[5], tonumber(ARGV[6]))
return { 'ok', leased and bookmark.intact and 1 or 0 }
