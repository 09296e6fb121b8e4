-- Changes a sale's rules and items. Java has merged the request with the setup, which cannot have changed since.
-- ARGV: named fields, then the version of the catalogue that the sender has. The fields are
--   requestId, and `keyed` if the caller chose it
--   refusedUntil: Java refuses the request, unless this time has passed
--   rules, terms and the `event`'s fields, if anything changes
--   items: for each that changes, its position, limit and paused. The catalogue's `entries` and `shares`.
--   a seed and its commitment, in case the queue needs a new draw
-- Reply: a snapshot (lib/snapshot), or a refusal. Java words the refusal {'refused', now}.
local transaction, hash, keys = require('lib/transaction'), require('lib/hash'), require('lib/keys')
local setup, stock, seeds = require('lib/setup'), require('lib/stock'), require('lib/queue/seeds')

local tx, refusal = transaction.begin()
if not tx then return refusal end

local request = require('lib/format/fields').decode(ARGV[1])

local function changeItems(packed)
  for at = 1, #packed, 9 do
    local position, limit, paused = struct.unpack('>I2I6B', packed, at)
    local item = stock.item(tx, position)
    if paused < item.paused then stock.free(tx, item, 1) end
    item.limit, item.paused = limit, paused
  end
end

local function adopt()
  local old, terms = tx.terms, require('lib/format/terms')(request.terms)
  if old.queue and not terms.queue and tx.counts[require('lib/format/status').WAITING] > 0 then
    return { 'sale-in-use' }
  end
  local isPostponed = tx.counts.drawnAt > 0 and terms.opensAt > now and terms.opensAt ~= old.opensAt
  local needsDraw = terms.queue and (not old.queue or isPostponed)
  if needsDraw and seeds.refusal(tx) then return seeds.refusal(tx) end

  local commitment, pausedBy = unpack(redis.call('HMGET', keys.sale, 'commitment', 'pausedBy'))
  if needsDraw then seeds.prepareDraw(tx, request.seed) end
  if old.queue and not terms.queue then seeds.discard(tx) end
  if pausedBy ~= '' and not terms.paused then transaction.set(tx, 'settledAt', require('lib/loss').settling()) end
  changeItems(request.items or '')
  setup.adopt(tx, require('lib/format/kind').SALE_CHANGED, request.event, { rules = request.rules,
    terms = request.terms, commitment = needsDraw and request.commitment or terms.queue and commitment or '',
    pausedBy = terms.paused and pausedBy or '' })
  if terms.queue then require('lib/queue/queue').catchUp(tx, tx.budget) end
end

tx.requests = hash.new(keys.requests)
local isRepeat = hash.get(tx, tx.requests, request.requestId)
if not isRepeat then
  refusal = request.refusedUntil and now < tonumber(request.refusedUntil) and { 'refused', now }
    or request.terms and adopt()
  if not refusal and (request.terms or request.keyed) then hash.set(tx.requests, request.requestId, '') end
end
setup.commit(tx, (isRepeat or refusal) and {} or request)
return refusal or require('lib/snapshot')(tx.mark, ARGV[2], 'all')
