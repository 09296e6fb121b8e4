-- Loads the sale's rules and creation time, or ends the script with a refusal of the whole call.
local rules, saleCreatedAt
do
  local stored = redis.call('HMGET', SALE, 'version', 'rules', 'createdAt')
  if not stored[1] then return { 'sale-not-found' } end
  if tonumber(stored[1]) > FORMAT_VERSION then return { 'newer-format' } end
  rules, saleCreatedAt = decodeRules(stored[2]), tonumber(stored[3])
end
