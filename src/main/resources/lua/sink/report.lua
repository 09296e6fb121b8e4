-- Records how far a sink has copied, for sale/delete.lua. A failover that loses an event loses every later report
-- too, so a report that is still there vouches for the feed up to it.
-- ARGV: a bookmark, the sink's id.
local bookmark, key = require('lib/bookmark'), require('lib/keys').sale
if bookmark.refusal then return bookmark.refusal end

local field, copied = 'sink:' .. ARGV[4], bookmark.intact and ARGV[2] or '0'
if redis.call('HGET', key, field) ~= copied then redis.call('HSET', key, field, copied) end
return { 'ok' }
