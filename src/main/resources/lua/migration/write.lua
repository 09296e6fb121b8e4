-- Stores a converted page, and deletes what it was made from. The engine's own modules work out the owners, the places
-- and the counters from the records.
-- ARGV: see migration/lib/run, then named fields, then the new records' ids, then those records. The fields are
--   progress: after this page. events: how many it has. terms: the sale's.
--   items: with the first page, the stored value of each, after its length
--   blocks: for each its id, its events and their digests
--   reasons: for each the purchase's id, the reason's number and its text
-- Reply: 'ok'.
local run, keys, hash = require('migration/lib/run'), require('lib/keys'), require('lib/hash')
local STATUS, record, fields = require('lib/format/status'), require('lib/format/record'), require('lib/format/fields')
local carts, owners, stock = require('lib/carts'), require('lib/owners'), require('lib/stock')

local refusal = run.refusal()
if refusal then return refusal end

local NO_COUNTS, STATUS_AND_TIME = string.rep('\0', 128), 7
local page, count = fields.decode(ARGV[3]), (#ARGV - 3) / 2
local tx = require('lib/transaction').of(page.terms, redis.call('HGET', keys.sale, 'counts') or NO_COUNTS, 0, '', '')
tx.budget = math.huge
require('lib/queue/queue').open(tx)

local function forEach(layout, bytes, visit)
  local at = 1
  while at <= #bytes do
    local values = { struct.unpack(layout, bytes, at) }
    at = table.remove(values)
    visit(unpack(values))
  end
end

-- What limits count of a purchase, the units that it keeps, and its way into the queue. Most purchases share these.
local shares = {}
local function shareOf(purchase)
  local alike = string.char(purchase.status) .. purchase.extra .. '\0' .. purchase.carts
  if not shares[alike] then
    local cart, refunded = carts.of(tx, purchase.carts), carts.of(tx, fields.decode(purchase.extra).refunded or '')
    shares[alike] = { units = cart.units - refunded.units, counted = require('lib/ledger').counted(tx, purchase),
      entrances = {} }
  end
  return shares[alike]
end

local function takePlace(purchase, share)
  local waiting, _, round, number = require('lib/queue/waiting'), struct.unpack('>I3I2I6', purchase.place)
  share.entrances[round] = share.entrances[round] or waiting.entrance(tx, share.counted, round)
  share.entrances[round](purchase.id, number)
  waiting.want(tx, share.counted, 1)
end

local function adopt(purchase, names)
  local counts, status, share, hasWaited = tx.counts, purchase.status, shareOf(purchase), purchase.place ~= ''
  counts[status] = counts[status] + 1
  if status == STATUS.HELD then counts.held = counts.held + share.units end
  if status == STATUS.CONFIRMED then counts.sold = counts.sold + share.units end
  if status == STATUS.WAITING then takePlace(purchase, share) end
  if hasWaited then counts.joined = counts.joined + 1 end
  if hasWaited and purchase.heldAt > 0 then counts.turns = counts.turns + 1 end
  for _, name in ipairs(names) do owners.enrol(tx, name, purchase.id, share.counted, hasWaited) end
end

local function addReason(id, number, text)
  local bytes = hash.get(tx, tx.records, id)
  local purchase = record.decode(id, bytes)
  purchase.extra = fields.with(purchase.extra, { reasons = number })
  -- Encoding sets the time of the last change, which must stay.
  local rest = string.sub(record.encode(purchase), STATUS_AND_TIME + 1)
  hash.set(tx.records, id, string.sub(bytes, 1, STATUS_AND_TIME) .. rest)
  hash.set(tx.records, id .. number, text)
end

forEach('Bc0', page.items or '', function(item) stock.load(tx, item).isNew = true end)

local purchases, namesOf, allNames = {}, {}, {}
for i = 1, count do
  local id, bytes = ARGV[3 + i], ARGV[3 + count + i]
  hash.set(tx.records, id, bytes)
  purchases[i] = record.decode(id, bytes)
  local names = owners.of(purchases[i])
  if names[1] == '' then table.remove(names, 1) end
  for _, name in ipairs(names) do allNames[#allNames + 1] = name end
  namesOf[i] = names
end
hash.prefetch(tx, tx.owners, allNames, 1, #allNames)
-- Most owners are new, which saves asking for each of them again.
for _, name in ipairs(allNames) do tx.owners.values[name] = tx.owners.values[name] or false end
for i = 1, count do adopt(purchases[i], namesOf[i]) end
forEach('>c16I4I4c0', page.reasons, addReason)
require('lib/queue/offers').parkEntered(tx)

run.checkMayTrim()
forEach('>sI4c0s', page.blocks, function(id, events, digests)
  redis.call('XADD', keys.events, id, 'e', events, 'd', digests)
end)
hash.flush(tx.records)
hash.flush(tx.owners)
stock.flush(tx)
require('lib/queue/line').flush(tx)
redis.call('HSET', keys.sale, 'migration', page.progress, 'counts', require('lib/format/counts').encode(tx.counts))
if count > 0 then redis.call('HDEL', run.old.purchases, unpack(ARGV, 4, 3 + count)) end
redis.call('LTRIM', run.old.feed, page.events, -1)
return { 'ok' }
