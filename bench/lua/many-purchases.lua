-- The work of one-purchase.lua for a whole batch: bulk reads, decisions, bulk writes.
-- KEYS: the same. ARGV: its five arguments, once per purchase. Reply: its reply, once per purchase.
-- luacheck: read globals redis KEYS ARGV unpack
local SOLD_OUT, REPEATED, OVER_LIMIT = -1, -2, -3
local LIMIT, HOLD_SECONDS = 2, 600

local ids, owners = {}, {}
for i = 1, #ARGV / 5 do
  ids[i], owners[i] = ARGV[i * 5 - 4], ARGV[i * 5 - 2] .. '|' .. ARGV[i * 5 - 1]
end
local known = redis.call('HMGET', KEYS[2], unpack(ids))
local bought -- Read on first use, which a sold-out batch never reaches.
local deadline = tostring(redis.call('TIME')[1] + HOLD_SECONDS)

local stock, seen, counts, replies = {}, {}, {}, {}
local records, deadlines, buyers, written = {}, {}, {}, 0
for i = 1, #ids do
  local id, owner, token, sku, quantityText = ids[i], owners[i], ARGV[i * 5 - 3], ARGV[i * 5 - 1], ARGV[i * 5]
  local quantity = tonumber(quantityText)
  local left = stock[sku] or tonumber(redis.call('HGET', KEYS[1], sku) or 0)
  stock[sku] = left
  if known[i] or seen[id] then
    replies[i] = REPEATED
  elseif left < quantity then
    replies[i] = SOLD_OUT
  else
    bought = bought or redis.call('HMGET', KEYS[3], unpack(owners))
    local count = (counts[owner] or tonumber(bought[i] or 0)) + quantity
    if count > LIMIT then
      replies[i] = OVER_LIMIT
    else
      seen[id], counts[owner], stock[sku], replies[i] = true, count, left - quantity, left - quantity
      records[written + 1] = id
      records[written + 2] = 'held|' .. token .. '|' .. owner .. '|' .. quantityText .. '|' .. deadline
      deadlines[written + 1], deadlines[written + 2] = deadline, id
      buyers[written + 1], buyers[written + 2] = owner, count
      written = written + 2
      redis.call('XADD', KEYS[5], '*', 'type', 'held', 'id', id, 'owner', owner, 'quantity', quantityText)
    end
  end
end

if written > 0 then
  redis.call('HSET', KEYS[2], unpack(records))
  redis.call('ZADD', KEYS[4], unpack(deadlines))
  redis.call('HSET', KEYS[3], unpack(buyers))
  for sku, left in pairs(stock) do redis.call('HSET', KEYS[1], sku, left) end
end
return replies
