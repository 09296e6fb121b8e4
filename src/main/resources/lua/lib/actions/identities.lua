-- Identities that are added to a purchase after it was made, such as a card that is known only at payment.
local owners, limits = require('lib/owners'), require('lib/limits')
local OWNERS_AT = require('lib/format/record').OWNERS_AT

local MOST = 5
local identities = {}

-- Answers a refusal, or else nothing and those of the step's identities that the purchase lacks.
function identities.newOnes(purchase, step)
  local names, has, added = owners.of(purchase), {}, {}
  for _, name in ipairs(names) do has[name] = true end
  for at = 1, #step.identities, owners.LENGTH do
    local name = string.sub(step.identities, at, at + owners.LENGTH - 1)
    if not has[name] then has[name], added[#added + 1] = true, name end
  end
  if #names - 1 + #added > MOST then
    return { 'invalid-request', 'identities would give the purchase more than ' .. MOST .. ' identities' }
  end
  return nil, added
end

-- Answers a refusal, or else nothing and the notes for the event.
function identities.add(tx, purchase, step)
  local refusal, added = identities.newOnes(purchase, step)
  local counted = require('lib/ledger').counted(tx, purchase)
  refusal = refusal or limits.blocked(tx, added) or limits.of(tx, counted, added)
  if refusal or #added == 0 then return refusal, step.notes or '' end

  for _, name in ipairs(added) do owners.enrol(tx, name, purchase.id, counted) end
  local body = purchase.body
  local buyer, had, textAt = struct.unpack('Bc0Bc0', body, OWNERS_AT)
  local all = had .. table.concat(added)
  purchase.body = string.sub(body, 1, OWNERS_AT - 1) .. struct.pack('Bc0Bc0', #buyer, buyer, #all, all)
    .. string.sub(body, textAt)
  -- How many it had before and has now, so that a search can tell which event brought which.
  local counts = string.char(#had / owners.LENGTH, #all / owners.LENGTH)
  return nil, (step.notes or '') .. require('lib/format/fields').of('identified', counts)
end

return identities
