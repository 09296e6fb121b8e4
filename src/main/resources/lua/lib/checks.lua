-- Why a cart cannot be had. Each check answers a refusal, or nothing. store/Refusals.java words them.
-- `wanted` is a cart, or the growth from one cart to another. lib/limits has the checks that look at owners.
local checks = {}

function checks.window(tx, inPresale)
  local state = tx.terms.state
  if state == 'sale-not-open' then return not inPresale and { state, tx.terms.opensAt, now } end
  return state ~= 'open' and { state }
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

-- For an owner who has `units` in all, and `unitsOf(item)` of an item. The refusal has the limit, and the item's
-- position, or 0 for the sale's own limit.
function checks.limits(tx, wanted, units, unitsOf)
  for i = 1, #wanted do
    local item, more = wanted[i].item, wanted[i].taken
    if item.limit > 0 and more > 0 and (unitsOf and unitsOf(item) or 0) + more > item.limit then
      return { 'limit-exceeded', item.limit, item.position, 1, '' }
    end
  end
  return wanted.units > 0 and units + wanted.units > tx.terms.limit and { 'limit-exceeded', tx.terms.limit, 0, 1, '' }
end

-- For a buyer who has nothing yet, or no buyer at all.
function checks.newcomer(tx, wanted, hasBuyer)
  if hasBuyer then return checks.limits(tx, wanted, 0) end
  return checks.isLimited(tx, wanted) and { 'buyer-required' }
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
