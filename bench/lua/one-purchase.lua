-- One purchase per call, as a careful team would write it by hand: stock, a limit, a hold and an event.
-- KEYS: stock, purchases, buyers, deadlines, events. ARGV: id, token, buyer, sku, quantity.
-- Reply: the units that remain, or one of the codes below.
-- luacheck: read globals redis KEYS ARGV
local SOLD_OUT, REPEATED, OVER_LIMIT = -1, -2, -3
local LIMIT, HOLD_SECONDS = 2, 600
local id, token, buyer, sku, quantity = ARGV[1], ARGV[2], ARGV[3], ARGV[4], tonumber(ARGV[5])

if redis.call('HEXISTS', KEYS[2], id) == 1 then return REPEATED end
if tonumber(redis.call('HGET', KEYS[1], sku) or 0) < quantity then return SOLD_OUT end
local owner = buyer .. '|' .. sku
if tonumber(redis.call('HGET', KEYS[3], owner) or 0) + quantity > LIMIT then return OVER_LIMIT end

local deadline = redis.call('TIME')[1] + HOLD_SECONDS
redis.call('HINCRBY', KEYS[3], owner, quantity)
redis.call('HSET', KEYS[2], id, 'held|' .. token .. '|' .. owner .. '|' .. ARGV[5] .. '|' .. deadline)
redis.call('ZADD', KEYS[4], deadline, id)
redis.call('XADD', KEYS[5], '*', 'type', 'held', 'id', id, 'owner', owner, 'quantity', ARGV[5])
return redis.call('HINCRBY', KEYS[1], sku, -quantity)
