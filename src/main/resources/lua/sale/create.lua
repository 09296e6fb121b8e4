-- Creates a sale, or finds that it exists with the same definition.
-- ARGV: named fields: requestId, the definition's fingerprint, rules, terms, the catalogue's `entries` and `shares`,
--   the items' stored values, their `stock` in all, the `event`'s fields, and for a queue a seed and its commitment.
--   Then two arguments, as lib/transaction takes them.
-- Reply: a snapshot (lib/snapshot), and then 'created', 'lost' if it is created paused, or 'found'. Or a refusal.
local keys, hash, sale = require('lib/keys'), require('lib/hash'), require('lib/sale')
local transaction, setup, loss = require('lib/transaction'), require('lib/setup'), require('lib/loss')

local ITEM_LENGTH, NO_COUNTS = 39, string.rep('\0', 87)
local request = require('lib/format/fields').decode(ARGV[1])

local function answer(word, mark, items)
  local reply = require('lib/snapshot')(mark, items == 'all' and '', items)
  reply[#reply + 1] = word
  return reply
end

local version, definition, creator = unpack(redis.call('HMGET', keys.sale, 'version', 'definition', 'creator'))
if version then
  local tx, refusal = transaction.open()
  if not tx then return refusal end
  if definition ~= request.fingerprint then return { 'sale-exists' } end
  return answer(creator == request.requestId and 'created' or 'found', tx.mark, 'all')
end

-- Some instance has acknowledged events of a sale with this id, which is gone although nobody deleted it.
local acknowledged = ARGV[#ARGV]
local isLost = redis.call('HEXISTS', keys.sale, 'lost') == 1 or acknowledged ~= '' and loss.isLost(acknowledged)

local tx = transaction.of(request.terms, NO_COUNTS, 0, '', '')
local new = { rules = request.rules, terms = request.terms, commitment = request.commitment or '', pausedBy = '' }
if tx.terms.queue then require('lib/queue/seeds').prepareDraw(tx, request.seed) end
if isLost then loss.pausing(tx, new, acknowledged) end
setup.adopt(tx, require('lib/format/kind').SALE_CREATED, request.event, new)
if tx.terms.queue then require('lib/queue/queue').catchUp(tx, tx.budget) end

local items = {}
for at = 1, #request.items, ITEM_LENGTH do
  items[#items + 1], items[#items + 2] = string.sub(request.items, at, at + 1),
    string.sub(request.items, at, at + ITEM_LENGTH - 1)
end
-- Whatever an eviction or a hand has left of an earlier sale must not become part of this one.
redis.call('UNLINK', unpack(KEYS, 2))
hash.inSlices('HSET', keys.stock, items)
redis.call('HSET', keys.sale, 'version', sale.FORMAT, 'createdAt', string.format('%d', now),
  'creator', request.requestId, 'definition', request.fingerprint, 'seeds', '',
  'available', request.stock, 'held', 0, 'sold', 0)
redis.call('HDEL', keys.sale, 'lost')
-- Placeholders keep every key in being: a script that meets a missing key while its slot migrates can be cut short.
for _, key in ipairs({ keys.records, keys.owners, keys.requests, keys.index }) do redis.call('HSET', key, '', '') end
redis.call('ZADD', keys.deadlines, '+inf', '')
redis.call('ZADD', keys.lanes, 0, '')
setup.commit(tx, request)
-- The sender knows the items, and 10,000 of them would hold Redis up again.
return answer(isLost and 'lost' or 'created', tx.mark, '')
