-- What an owner's own purchases and blocks forbid. Like lib/checks, each function answers a refusal, or nothing.
-- `names` are owners, as lib/owners lists them. '' stands for the buyer of a purchase that has none.
local owners, checks = require('lib/owners'), require('lib/checks')

local limits = {}

local function tallyOf(tx, owner) return owner == '' and owners.EMPTY or select(2, owners.read(tx, owner)) end

function limits.blocked(tx, names)
  for _, owner in ipairs(names) do
    if owner ~= '' and owners.isBlocked(tx, owner) then return { 'buyer-blocked' } end
  end
end

-- The refusal also has the owner's index in `names`, and the owner.
-- A purchase that was made with no buyer, before there was a limit, has the allowance of a newcomer.
function limits.of(tx, wanted, names)
  if not checks.isLimited(tx, wanted) then return end
  for index, owner in ipairs(names) do
    local tally = tallyOf(tx, owner)
    local refusal = checks.limits(tx, wanted, owners.units(tally), function(item)
      return select(2, owners.holding(tally, item.position))
    end)
    tx.work = tx.work + #wanted
    if refusal then
      refusal[4], refusal[5] = index, owner
      return refusal
    end
  end
end

-- The same, where a limit needs a buyer to count against.
function limits.ofBuyer(tx, wanted, names)
  return names[1] == '' and checks.newcomer(tx, wanted, false) or limits.of(tx, wanted, names)
end

return limits
