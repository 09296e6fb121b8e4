-- ARGV: a record (requestId, `keyed` if the caller chose it, the names of the rules to change, defaultMaxHold, actor,
--   and a seed and its commitment for a new queue), rules with their new values, the event's items, then per item its
--   SKU and new limit.
-- Reply: a snapshot, or a refusal.
local keys, sale, items = require('lib/keys'), require('lib/sale'), require('lib/items')
local rulesCodec, snapshot = require('lib/format/rules'), require('lib/snapshot')

local MOST_HOLD_SECONDS = 30 * 24 * 3600
local request = require('lib/format/fields').decode(ARGV[1], {})

local function encoded(rules) return table.concat({ rulesCodec.encode(rules) }) end

local function proposedRules()
  local rules, wanted = rulesCodec.decode(encoded(sale.rules)), rulesCodec.decode(ARGV[2])
  for name in string.gmatch(request.named or '', '%S+') do rules[name] = wanted[name] end
  if request.defaultMaxHold then rules.maxHoldSeconds = math.min(3 * rules.holdSeconds, MOST_HOLD_SECONDS) end
  rules.commitment = rules.queue and (rules.commitment or request.commitment)
  return rules
end

-- What only the stored rules can show. inventory/Rules.java checks the same of a new sale.
local function contradiction(rules)
  for _, name in ipairs({ 'holdSeconds', 'turnSeconds' }) do
    if rules.maxHoldSeconds < tonumber(rules[name] or 0) then
      return string.format('maxHoldSeconds (%d) must not be below %s (%d)', rules.maxHoldSeconds, name, rules[name])
    end
  end
  -- Closing a sale that never opened is fine; scheduling one that can never open is a slip.
  if rules.closesAt <= rules.opensAt and rules.closesAt > now then
    return 'closesAt must be after opensAt, or in the past'
  end
  -- Likewise opening a sale early, which leaves its presale behind.
  local presale = tonumber(rules.presaleOpensAt)
  if presale and presale >= rules.opensAt and (rules.opensAt > now or rules.presaleOpensAt ~= sale.rules.presaleOpensAt)
  then
    return 'presaleOpensAt must be before opensAt'
  end
end

local function refusalOf(rules)
  local cause = contradiction(rules)
  if cause then return { 'invalid-request', cause } end
  if rules.queue and not keys.queue then return { 'needs-queue-key' } end
  if sale.rules.queue and not rules.queue
    and (redis.call('HGET', keys.sale, 'waiting') or 0) + require('lib/ledger').totals.waiting > 0 then
    return { 'sale-in-use' }
  end
  items.prefetch(require('lib/bulk').column(4, 2))
  for i = 4, #ARGV, 2 do
    if not items.bySku[ARGV[i]] then return snapshot.unknownSku(ARGV[i]) end
  end
end

local function changeLimits()
  local changed = false
  for i = 4, #ARGV, 2 do
    local item, limit = items.bySku[ARGV[i]], tonumber(ARGV[i + 1])
    if item.limit ~= limit then items.changed[item.sku], item.limit, changed = item, limit, true end
  end
  return changed
end

local function adopt(rules)
  if rules.queue and not sale.rules.queue then require('lib/queue/draw').prepare(request.seed) end
  if sale.rules.queue and not rules.queue then require('lib/queue/draw').discard() end
  sale.rules = rules
  redis.call('HSET', keys.sale, 'rules', encoded(rules))
  require('lib/feed').append(require('lib/format/sale-event').changed(rules, ARGV[3], request.actor))
  if rules.queue then require('lib/queue/turns').awaitOpening() end
end

return require('lib/transaction').run(function()
  if redis.call('HEXISTS', keys.requests, request.requestId) == 1 then return end
  local rules = proposedRules()
  local refusal = refusalOf(rules)
  if refusal then return refusal end
  local changes = changeLimits() or encoded(rules) ~= encoded(sale.rules)
  if changes then adopt(rules) end
  if changes or request.keyed then redis.call('HSET', keys.requests, request.requestId, '') end
end) or snapshot.of('ok')
