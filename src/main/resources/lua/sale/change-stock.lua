-- ARGV: a record (requestId, its fingerprint, reason, actor, the sum of the deltas), then per item: SKU, delta,
--   'may' or 'must' to create it, limit, what it uses.
-- Reply: a snapshot, or a refusal.
local keys, items, snapshot = require('lib/keys'), require('lib/items'), require('lib/snapshot')
local cartCodec = require('lib/format/cart')

local MOST_STOCK, MOST_ITEMS, WIDTH = 1e12, 10000, 5
local request = require('lib/format/fields').decode(ARGV[1], {})

local function invalid(cause) return { 'invalid-request', cause } end

local function isSameUse(uses, others)
  local lines, units = cartCodec.decode(uses), cartCodec.unitsOf(cartCodec.decode(others))
  for _, line in ipairs(lines) do
    if units[line.sku] ~= line.quantity then return false end
  end
  return #uses == #others
end

-- An item may use one that the same request creates, before or after it.
local function usesRefusal(created)
  for _, item in ipairs(created) do
    for _, use in ipairs(cartCodec.decode(item.uses or '')) do
      local used = created[use.sku] or items.bySku[use.sku]
      if not used then return snapshot.unknownSku(use.sku) end
      if used.uses then return invalid(item.sku .. ' uses ' .. use.sku .. ', which uses others itself') end
    end
  end
end

-- Answers a refusal, or else nothing and the changes, each {item, delta, isNew}.
local function plan()
  local itemCount, changes, created, shortages = redis.call('HLEN', keys.items), {}, {}, {}
  items.prefetch(require('lib/bulk').column(2, WIDTH))
  for i = 2, #ARGV, WIDTH do
    local sku, delta, create, limit, uses = unpack(ARGV, i, i + WIDTH - 1)
    local item = items.bySku[sku]
    local isNew = not item
    if isNew then
      if create == '' then return snapshot.unknownSku(sku) end
      item = { sku = sku, available = 0, held = 0, sold = 0, wanted = 0, limit = tonumber(limit), position = itemCount,
        uses = uses ~= '' and uses or nil }
      itemCount, created[sku], created[#created + 1] = itemCount + 1, item, item
      if itemCount > MOST_ITEMS then return invalid('items would give the sale more than 10000 items') end
    elseif create == 'must' then
      return { 'item-exists', sku }
    elseif uses ~= '' and not isSameUse(uses, item.uses or '') then
      return invalid('uses of ' .. sku .. ' was fixed when it was created')
    end
    delta = tonumber(delta)
    if item.available + item.held + item.sold + delta > MOST_STOCK then
      return invalid('delta would take the stock of ' .. sku .. ' above 1000000000000')
    end
    if item.available + delta < 0 then
      shortages[#shortages + 1] = struct.pack('>sI6I6I6', sku, -delta, item.available, item.held)
    elseif isNew or delta ~= 0 then
      changes[#changes + 1] = { item = item, delta = delta, isNew = isNew }
    end
  end
  return usesRefusal(created) or #shortages > 0 and { 'insufficient-stock', table.concat(shortages) }, changes
end

return require('lib/transaction').run(function()
  local earlier = redis.call('HGET', keys.requests, request.requestId)
  if earlier then return earlier ~= request.fingerprint and { 'idempotency-key-reused' } end
  local refusal, changes = plan()
  if refusal then return refusal end
  if #changes > 0 then
    require('lib/ledger').restock(changes, request.sum)
    require('lib/feed').append(
      require('lib/format/sale-event').stockChanged(changes, request.reason or '', request.actor))
  end
  redis.call('HSET', keys.requests, request.requestId, request.fingerprint)
end) or snapshot.of('ok')
