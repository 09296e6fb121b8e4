-- Records how far a sink has copied, for delete-sale.lua. A failover that loses an event loses every later report
-- too, so a report that is still there vouches for the feed up to it.
-- ARGV: a bookmark, the sink's id.
--#include lib/format lib/keys lib/sale sink/bookmark
local field, copied = 'sink:' .. ARGV[4], intact and ARGV[2] or '0'
if redis.call('HGET', SALE, field) ~= copied then redis.call('HSET', SALE, field, copied) end
return { 'ok' }
