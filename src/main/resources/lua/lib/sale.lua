-- Whether a sale exists, and is in the format that these scripts read.
local keys = require('lib/keys')

local sale = { FORMAT = 3 }

-- Takes two fields of the sale's hash. A migration sets the version first, and the terms last.
function sale.refusal(version, terms)
  if not version then return { 'sale-not-found' } end
  if tonumber(version) > sale.FORMAT then return { 'newer-format' } end
  return not terms and { 'older-format' }
end

-- For a script that needs no transaction. It takes the creation time that the sale must have, or '' for any.
-- Answers {createdAt, seq}, or nil and a refusal.
function sale.find(expected)
  local version, terms, createdAt, seq = unpack(redis.call('HMGET', keys.sale, 'version', 'terms', 'createdAt', 'seq'))
  local refusal = sale.refusal(version, terms) or expected ~= '' and expected ~= createdAt and { 'sale-replaced' }
  if refusal then return nil, refusal end
  return { createdAt = tonumber(createdAt), seq = tonumber(seq) }
end

return sale
