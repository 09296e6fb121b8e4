-- Records how far a follower that keeps its own position has come, for sale/delete.lua.
-- ARGV: a bookmark, the follower's id.
local bookmark, follower = require('lib/bookmark'), require('lib/follower')
if bookmark.refusal then return bookmark.refusal end

local seq = bookmark.intact and bookmark.seq or 0
if follower.position(ARGV[4]) ~= seq then follower.setPosition(ARGV[4], seq) end
return { 'ok' }
