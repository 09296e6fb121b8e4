-- A queue's seed and its draw, which give each purchase its order. Lots are worked out on joining, so the draw
-- itself only records the moment and reveals the seed.
local keys, feed = require('lib/keys'), require('lib/feed')

local seed, drawnAt = unpack(redis.call('HMGET', keys.sale, 'seed', 'drawnAt'))
local draw = {}

function draw.isDone() return drawnAt end

function draw.record()
  drawnAt = string.format('%d', now)
  redis.call('HSET', keys.sale, 'drawnAt', drawnAt)
  feed.append(require('lib/format/sale-event').queueDrawn(seed))
end

-- Twelve characters that sort as the queue does: the buyer's lot, or after the draw the seq of the next event
-- behind a letter that is above every lot.
function draw.nextOrder(buyer)
  if drawnAt then return string.format('z%011x', feed.latestSeq() + 1) end
  return string.sub(redis.sha1hex(seed .. ':' .. buyer), 1, 12)
end

-- Starts a new queue. Its key has a placeholder, as each of the sale's does.
function draw.prepare(newSeed)
  seed, drawnAt = newSeed, false
  redis.call('HSET', keys.sale, 'seed', seed)
  redis.call('ZADD', keys.queue, 0, '')
end

function draw.discard()
  redis.call('HDEL', keys.sale, 'seed', 'drawnAt')
  redis.call('UNLINK', keys.queue)
end

return draw
