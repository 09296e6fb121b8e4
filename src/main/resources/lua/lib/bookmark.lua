-- A follower's bookmark, from ARGV 1 to 3: the sale's creation time, a seq (0 for the start), and that event's digest.
-- `intact` says whether the feed still has that event: a failover can give its seq to another.
local sale = require('lib/sale')
local refusal = sale.refusal or sale.replacedRefusal(ARGV[1])
if refusal then return { refusal = refusal } end

local seq = tonumber(ARGV[2])
return { seq = seq, intact = seq == 0 or redis.sha1hex(require('lib/feed').eventAt(seq) or '') == ARGV[3] }
