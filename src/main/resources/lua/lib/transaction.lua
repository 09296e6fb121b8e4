-- One call's view of a sale, named `tx` everywhere. Modules keep all their state in it.
--
-- Redis does not roll a script back. So a request is checked before anything of it is done, a refusal is a value (a
-- list that begins with its code), and nothing is written before `commit`.
--
--   terms, counts: see lib/format. seq: the latest event, those of this call included.
--   records, owners, requests: hashes (lib/hash). items, carts: what has been read (lib/stock, lib/carts).
--   events, deadlines, freed: what commit will write (lib/feed, lib/deadlines, lib/queue/offers).
--   queue: only in a sale that has one (lib/queue/queue).
--   work: what the call has done, in steps of about 2 microseconds. Past `budget` it puts the rest off.
--   moves: how often units have moved. A decision about stock holds while this stands still.
local keys, hash, sale = require('lib/keys'), require('lib/hash'), require('lib/sale')
local counts = require('lib/format/counts')

local BUDGET = 1500
local transaction = {}

function transaction.of(terms, storedCounts, seq, mark, wakes)
  return { terms = require('lib/format/terms')(terms), counts = counts.decode(storedCounts), seq = seq, mark = mark,
    wakes = wakes, records = hash.new(keys.records), owners = hash.new(keys.owners), items = {}, carts = {},
    events = { size = 0, last = false }, freed = {}, work = 0, budget = BUDGET, moves = 0 }
end

-- Reads the sale. Answers the transaction, or nil and a refusal of the whole call.
-- It takes two arguments off the end of ARGV, either of which may be '':
--   the setup (rules and items) by which the sender packed this call. If that has changed, the answer is 'stale'.
--   the mark of the latest events that the sender has acknowledged (lib/loss)
function transaction.open()
  local acknowledged, setup = table.remove(ARGV), table.remove(ARGV)
  local stored = redis.call('HMGET', keys.sale, 'version', 'terms', 'setup', 'counts', 'seq', 'mark', 'wakes')
  local refusal = sale.refusal(stored[1], stored[2])
  if refusal then
    local isNewLoss = not stored[1] and acknowledged ~= '' and require('lib/loss').markIfLost(acknowledged)
    return nil, isNewLoss and { 'data-loss' } or refusal
  end
  local tx = transaction.of(stored[2], stored[4], tonumber(stored[5]), stored[6], stored[7] or '')
  if acknowledged ~= '' and acknowledged ~= tx.mark and require('lib/loss').isLost(acknowledged) then
    require('lib/loss').pause(tx, acknowledged)
    transaction.commit(tx)
    return nil, { 'data-loss' }
  end
  if setup ~= '' and setup ~= stored[3] then return nil, { 'stale' } end
  return tx
end

-- As `open`, for a call that may move units. It first does some of what the queue has due.
function transaction.begin()
  local tx, refusal = transaction.open()
  if tx and tx.terms.queue then require('lib/queue/queue').catchUp(tx, tx.budget / 2) end
  return tx, refusal
end

-- Sets a field of the sale's hash at the commit.
function transaction.set(tx, field, value)
  tx.fields = tx.fields or {}
  tx.fields[#tx.fields + 1], tx.fields[#tx.fields + 2] = field, value
end

function transaction.commit(tx)
  if tx.queue then require('lib/queue/queue').flush(tx) end
  if tx.deadlines then require('lib/deadlines').flush(tx) end
  if tx.recounts then require('lib/owners').settle(tx) end
  if tx.requests then hash.flush(tx.requests) end
  hash.flush(tx.records)
  hash.flush(tx.owners)
  if tx.events.size > 0 then
    require('lib/stock').flush(tx)
    require('lib/feed').flush(tx)
    redis.call('HSET', keys.sale, 'seq', string.format('%d', tx.seq), 'mark', tx.mark,
      'counts', counts.encode(tx.counts))
  end
  if tx.fields then redis.call('HSET', keys.sale, unpack(tx.fields)) end
end

return transaction
