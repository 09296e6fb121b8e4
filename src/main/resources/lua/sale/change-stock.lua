-- Adds units to items or takes them away, and creates items. Java has checked the request against the catalogue.
-- ARGV: named fields, then the version of the catalogue that the sender has. The fields are
--   requestId and its fingerprint. `refused` if Java refuses the request.
--   deltas: for each item that changes, its position and its delta. `created`: the stored values of new items, empty.
--   the `event`'s fields. The catalogue's `entries` and `shares`.
-- Reply: a snapshot (lib/snapshot), or a refusal. Java words the refusal {'refused', now}.
local transaction, hash, stock = require('lib/transaction'), require('lib/hash'), require('lib/stock')

local MOST_STOCK, ITEM_LENGTH, DELTA, DELTA_LENGTH = 1e12, 39, '>I2d', 10

local tx, refusal = transaction.begin()
if not tx then return refusal end

local request = require('lib/format/fields').decode(ARGV[1])
local deltas, created = request.deltas or '', {}

local function loadItems()
  for at = 1, #(request.created or ''), ITEM_LENGTH do
    created[#created + 1] = stock.load(tx, string.sub(request.created, at, at + ITEM_LENGTH - 1))
  end
  if #deltas < 1000 * DELTA_LENGTH then return end
  for _, bytes in ipairs(redis.call('HVALS', require('lib/keys').stock)) do
    if not tx.items[struct.unpack('>I2', bytes)] then stock.load(tx, bytes) end
  end
end

local function check()
  local shortage
  for at = 1, #deltas, DELTA_LENGTH do
    local position, delta = struct.unpack(DELTA, deltas, at)
    local item = stock.item(tx, position)
    if item.available + item.held + item.sold + delta > MOST_STOCK then return { 'too-much-stock', position } end
    if item.available + delta < 0 then
      shortage = shortage or { 'insufficient-stock', 0 }
      for _, fact in ipairs({ position, -delta, item.available, item.held }) do shortage[#shortage + 1] = fact end
    end
  end
  return shortage
end

local function apply()
  for _, item in ipairs(created) do item.isNew = true end
  for at = 1, #deltas, DELTA_LENGTH do
    local position, delta = struct.unpack(DELTA, deltas, at)
    local item = tx.items[position]
    if delta > 0 then stock.free(tx, item, item.available + 1) end
    item.available = item.available + delta
  end
  require('lib/feed').appendOfSale(tx, require('lib/format/kind').STOCK_CHANGED, request.event)
end

tx.requests = hash.new(require('lib/keys').requests)
local earlier = hash.get(tx, tx.requests, request.requestId)
if earlier then
  refusal = earlier ~= request.fingerprint and { 'idempotency-key-reused' }
elseif request.refused then
  refusal = { 'refused', now }
else
  loadItems()
  refusal = check()
  if not refusal and deltas ~= '' then apply() end
  if not refusal then hash.set(tx.requests, request.requestId, request.fingerprint) end
end
require('lib/setup').commit(tx, (earlier or refusal) and {} or request)
return refusal or require('lib/snapshot')(tx.mark, ARGV[2], 'all')
