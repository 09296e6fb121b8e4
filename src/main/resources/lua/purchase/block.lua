-- Blocks owners or lifts their blocks, and finds their purchases that are waiting or held. It cancels none.
-- ARGV: 'block', 'lift' or 'count', then for each request an owner and the page of their ids to look at (0 for the
--   latest ids).
-- Reply: 'ok', now, the feed's mark, then for each request the number of the owner's pages, the ids that wait and those
--   that are held. The reply ends early when the call has done its share of work.
local transaction, hash, STATUS = require('lib/transaction'), require('lib/hash'), require('lib/format/status')
local owners, pages = require('lib/owners'), require('lib/owner-pages')

local tx, refusal = transaction.begin()
if not tx then return refusal end

local function setBlocked(owner, ids, tally, isBlocked)
  local changed = (isBlocked and '\1' or '\0') .. string.sub(tally, 2)
  if changed == tally then return end
  if ids == '' and changed == owners.EMPTY then return hash.delete(tx.owners, owner) end
  owners.store(tx, owner, ids, changed)
end

local mode, reply = ARGV[1], { 'ok', now, '' }
for i = 2, #ARGV, 2 do
  if i > 2 and tx.work >= tx.budget then break end
  local owner, page = ARGV[i], tonumber(ARGV[i + 1])
  local ids, tally = owners.read(tx, owner)
  if mode ~= 'count' then setBlocked(owner, ids, tally, mode == 'block') end
  local found = { [STATUS.WAITING] = '', [STATUS.HELD] = '' }
  for _, id in ipairs(mode == 'lift' and {} or pages.listed(page == 0 and ids or pages.read(tx, owner, page), {})) do
    local status = require('lib/ledger').find(tx, id).status
    found[status], tx.work = found[status] and found[status] .. id, tx.work + 1
  end
  local size = #reply
  reply[size + 1], reply[size + 2], reply[size + 3] = pages.count(tally), found[STATUS.WAITING], found[STATUS.HELD]
  tx.work = tx.work + 2
end
transaction.commit(tx)
reply[3] = tx.mark
return reply
