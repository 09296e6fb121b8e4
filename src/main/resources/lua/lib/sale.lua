-- The sale that a call is about. If it cannot be used, `refusal` says why and nothing else is set.
local keys, version = require('lib/keys'), require('lib/format/version')

local stored = redis.call('HMGET', keys.sale, 'version', 'rules', 'createdAt')
if not stored[1] then return { refusal = { 'sale-not-found' } } end
if not version.isKnown(tonumber(stored[1])) then return { refusal = { 'newer-format' } } end

local sale = { rules = require('lib/format/rules').decode(stored[2]), createdAt = tonumber(stored[3]),
  version = tonumber(stored[1]) }

-- 'open', or the code that refuses a purchase.
function sale.state()
  local rules = sale.rules
  if now >= rules.closesAt then return 'sale-closed' end
  if rules.paused == 1 then return 'sale-paused' end
  return now < rules.opensAt and 'sale-not-open' or 'open'
end

-- Asks the sender to repeat the call with the queue's key, if it needs that.
function sale.keyRefusal() return sale.rules.queue and not keys.queue and { 'needs-queue-key' } end

-- For a call that names the sale by its creation time, or by '' for any.
function sale.replacedRefusal(createdAt)
  return createdAt ~= '' and tonumber(createdAt) ~= sale.createdAt and { 'sale-replaced' }
end

return sale
