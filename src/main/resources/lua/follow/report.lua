-- Records how far a follower that keeps its own position has come, for sale/delete.lua.
-- ARGV: a bookmark, the follower's id.
local follower = require('lib/follower')
local bookmark, refusal = require('lib/bookmark').read(unpack(ARGV, 1, 3))
if not bookmark then return refusal end

local seq = bookmark.intact and bookmark.seq or 0
if follower.position(ARGV[4]) ~= seq then follower.setPosition(ARGV[4], seq) end
return { 'ok' }
