-- One step of a listing: walks part of the feed, and fetches the purchases that were created there. With a payment
-- reference to find, it takes their confirmations instead, since that is where the reference first appears.
-- ARGV: saleCreatedAt ('' for any), after, most purchases, status (0 for any), text that the event must contain,
--   1 to walk confirmations.
-- Reply: 'ok', saleCreatedAt, the last seq walked, the feed's last seq, then per purchase: seq, id, record.
--#include lib/format lib/hash lib/keys lib/sale lib/buyers lib/ledger lib/feed
local MOST_EVENTS, MOST_BYTES, MOST_LINES = 3000, 256 * 1024, 400
local after, most, status, needle = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4]), ARGV[5]
if ARGV[1] ~= '' and tonumber(ARGV[1]) ~= saleCreatedAt then return { 'sale-replaced' } end

local ids, seqs, find = {}, {}, string.find
local walked = scanFeed(after, MOST_EVENTS, MOST_BYTES, function(seq, event)
  if not find(event, needle, 1, true) or string.byte(event) ~= PURCHASE_CHANGED then return end
  local _, was, _, _, _, idAt = unpackBytes(EVENT_HEAD, event)
  local confirms = was ~= CONFIRMED and string.byte(event, idAt + ID_LENGTH) == CONFIRMED
  if ARGV[6] == '1' and confirms or ARGV[6] ~= '1' and was == NEW then
    ids[#ids + 1], seqs[#ids + 1] = string.sub(event, idAt, idAt + ID_LENGTH - 1), seq
  end
  return #ids == most
end)

purchases.prefetch(ids)
local reply = { 'ok', saleCreatedAt, walked, redis.call('LLEN', FEED) }
for i, id in ipairs(ids) do
  if linesMoved >= MOST_LINES then
    reply[3] = seqs[i] - 1
    break
  end
  local purchase = settled(id)
  if status == 0 or status == purchase.status then
    local n = #reply
    reply[n + 1], reply[n + 2], reply[n + 3] = seqs[i], id, records[id]
  end
end
commit()
return reply
