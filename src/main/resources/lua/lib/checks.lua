-- Why a cart cannot be had. Each check answers a refusal, or nothing. store/Refusals.java words them.
-- `wanted` is a cart, or the growth from one cart to another. `names` are owners, as lib/owners lists them.
local hash, owners = require('lib/hash'), require('lib/owners')

local checks = {}

function checks.window(tx, inPresale)
  local state = tx.terms.state
  if state == 'sale-not-open' then return not inPresale and { state, tx.terms.opensAt, now } end
  return state ~= 'open' and { state }
end

local function tallyOf(tx, owner)
  return owner == '' and owners.EMPTY or select(2, owners.split(hash.get(tx, tx.owners, owner)))
end

function checks.blocked(tx, names)
  for i = 1, #names do
    if string.byte(tallyOf(tx, names[i])) == 1 then return { 'buyer-blocked' } end
  end
end

function checks.paused(wanted)
  for i = 1, #wanted do
    if wanted[i].item.paused == 1 then return { 'item-paused', wanted[i].item.position } end
  end
end

function checks.isLimited(tx, wanted)
  for i = 1, #wanted do
    if wanted[i].item.limit > 0 and wanted[i].taken > 0 then return true end
  end
  return wanted.units > 0 and tx.terms.limit < math.huge
end

-- The refusal has the limit, the item (0 for the sale's own limit), the owner's index in `names`, and the owner.
-- A purchase that was made with no buyer, before there was a limit, has the allowance of a newcomer.
function checks.limits(tx, wanted, names)
  if not checks.isLimited(tx, wanted) then return end
  for index, owner in ipairs(names) do
    local tally = tallyOf(tx, owner)
    tx.work = tx.work + #wanted
    for i = 1, #wanted do
      local item, more = wanted[i].item, wanted[i].taken
      if item.limit > 0 and more > 0 and select(2, owners.holding(tally, item.position)) + more > item.limit then
        return { 'limit-exceeded', item.limit, item.position, index, owner }
      end
    end
    if wanted.units > 0 and select(3, struct.unpack(owners.TALLY, tally)) + wanted.units > tx.terms.limit then
      return { 'limit-exceeded', tx.terms.limit, 0, index, owner }
    end
  end
end

-- As `limits`, where a limit needs a buyer to count against.
function checks.buyer(tx, wanted, names)
  return names[1] == '' and checks.isLimited(tx, wanted) and { 'buyer-required' } or checks.limits(tx, wanted, names)
end

-- The refusal has the milliseconds until a hold may next run out, then for each item that falls short its position,
-- the units wanted, and those available and held.
function checks.stock(tx, wanted)
  local refusal
  for i = 1, #wanted do
    local item, quantity = wanted[i].item, wanted[i].taken
    if quantity > item.available then
      refusal = refusal or { 'all-held', 0 }
      local size = #refusal
      refusal[size + 1], refusal[size + 2], refusal[size + 3], refusal[size + 4] =
        item.position, quantity, item.available, item.held
      if quantity > item.available + item.held then refusal[1] = 'sold-out' end
    end
  end
  if refusal and refusal[1] == 'all-held' then
    local soonest = require('lib/deadlines').next(tx)
    refusal[2] = soonest < math.huge and soonest - now or 0
  end
  return refusal
end

function checks.queue(tx, wanted, isNewcomer)
  return tx.queue and require('lib/queue/passing')(tx, wanted, isNewcomer)
end

return checks
