-- Fetches some purchases for a listing, as many as one call may.
-- ARGV: saleCreatedAt, the status to keep (0 for any), then the ids.
-- Reply: 'ok', then for each of the first ids its record, or '' if it has another status.
local sale, transaction, ledger = require('lib/sale'), require('lib/transaction'), require('lib/ledger')

local HELD, standing = require('lib/format/status').HELD, require('lib/format/purchase').standing
local MOST_WORK, MOST_BYTES = 400, 512 * 1024

return transaction.run(function()
  local replaced = sale.replacedRefusal(ARGV[1])
  if replaced then return replaced end
  local ids, status, reply, bytes = require('lib/bulk').column(3, 1), tonumber(ARGV[2]), { 'ok' }, 0
  local records = ledger.records
  ledger.prefetch(ids)
  for i, id in ipairs(ids) do
    if i > 1 and (ledger.work >= MOST_WORK or bytes >= MOST_BYTES) then break end
    -- A failover may have taken it back since the feed was walked.
    local record = records[id]
    if record then
      local stands, expiresAt = standing(record)
      if stands == HELD and expiresAt <= now then
        stands = transaction.find(id).status
        record = records[id]
      end
      bytes = bytes + #record
      record = (status == 0 or status == stands) and record
    end
    reply[1 + i] = record or ''
  end
  return reply
end)
