-- Deletes a sale. It leaves the time in the sale's hash, so that creating the sale again is not taken for a loss.
-- ARGV: the creation time of the sale to delete; 'force', 'unused', or 'due' for its own deleteAfterSeconds; then the
--   ids of the followers that must have seen all of it.
-- Reply: 'ok', now, '', or a refusal.
local keys, STATUS = require('lib/keys'), require('lib/format/status')

local tx, refusal = require('lib/transaction').open()
if not tx then return refusal end

local createdAt = redis.call('HGET', keys.sale, 'createdAt')
-- A call that is sent again must not hit a sale created since.
if ARGV[1] ~= createdAt then return { 'ok', now, '' } end
-- The creation time tells a sale from its successor, so the two must not share a millisecond.
if now == tonumber(createdAt) then return redis.error_reply('TRYAGAIN The sale was created just now') end

local function useOfSale()
  if math.max(unpack(tx.counts)) == 0 then return end
  if tx.terms.state ~= 'sale-closed' then return 'is not closed' end
  if tx.counts[STATUS.HELD] > 0 then return 'still has holds' end
  if tx.counts[STATUS.WAITING] > 0 then return 'some of them still wait in its queue' end
  for i = 3, #ARGV do
    if (require('lib/follower').position(ARGV[i]) or 0) < tx.seq then
      local webhook = string.match(ARGV[i], '^webhook:(.*)')
      return webhook and 'is not yet fully delivered by the webhook ' .. webhook
        or 'is not yet fully copied by the sink ' .. ARGV[i]
    end
  end
end

local use = ARGV[2] == 'due' and now < tx.terms.deleteAt and 'is not due for deletion'
  or ARGV[2] ~= 'force' and useOfSale()
if use then return { 'sale-in-use', use } end
local settledAt = require('lib/loss').settling(tx.mark)
redis.call('UNLINK', unpack(KEYS))
redis.call('HSET', keys.sale, 'settledAt', settledAt)
return { 'ok', now, '' }
