-- Expires some overdue holds. An entry of DEADLINES lists the ids that one call held, and is only a hint: the
-- record decides.
-- Reply: 'ok', 1 if more may be due, how overdue the oldest entry was in milliseconds.
--#include lib/format lib/hash lib/keys lib/sale lib/buyers lib/ledger
local BUDGET = 400
local entries, examined, lag, unfinished = 0, 0, 0, nil

-- Answers the ids that the budget left unexamined, if any.
local function expireAll(entry)
  local ids = {}
  for i = 7, #entry, ID_LENGTH do ids[#ids + 1] = string.sub(entry, i, i + ID_LENGTH - 1) end
  purchases.prefetch(ids)
  for i, id in ipairs(ids) do
    if linesMoved >= 2 * BUDGET then return table.concat(ids, '', i) end
    settled(id)
  end
  examined = examined + #ids
end

local function spent() return unfinished or examined >= BUDGET or linesMoved >= BUDGET end

while not spent() do
  local entry, deadline = unpack(redis.call('ZRANGE', DEADLINES, entries, entries, 'WITHSCORES'))
  if not entry or entry == '' or tonumber(deadline) > now then break end
  lag, entries, unfinished = math.max(lag, now - deadline), entries + 1, expireAll(entry)
end
commit()
if entries > 0 then redis.call('ZREMRANGEBYRANK', DEADLINES, 0, entries - 1) end
if unfinished then expect(now, unfinished) end
return { 'ok', spent() and 1 or 0, lag }
