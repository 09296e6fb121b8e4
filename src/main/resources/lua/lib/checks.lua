-- Why a cart cannot be had. Each check answers a refusal, or nothing. store/Refusals.java reads them.
local sale, owners = require('lib/sale'), require('lib/owners')

local checks = {}

function checks.isPresale()
  local opensAt = sale.rules.presaleOpensAt
  return opensAt and tonumber(opensAt) <= now and now < sale.rules.opensAt
end

function checks.window(inPresale)
  local state = sale.state()
  if state == 'sale-not-open' then return not inPresale and { state, sale.rules.opensAt, now } end
  return state ~= 'open' and { state }
end

-- `wanted` has `takes` and `units`, as a cart does, or is the difference that a new cart makes.
local function ownersLimit(wanted, owner, identity)
  local takes = wanted.takes
  for i = 1, #takes do
    local take = takes[i]
    local limit = take.item.limit
    if limit > 0 and owners.units(owner, take.sku) + take.quantity > limit then
      return { 'limit-exceeded', limit, take.sku, identity }
    end
  end
  local limit = sale.rules.limitPerBuyer
  if limit > 0 and wanted.units and select(2, owners.units(owner)) + wanted.units > limit then
    return { 'limit-exceeded', limit, '', identity }
  end
  return false
end

-- Works out what does not depend on the buyer: whether a limit applies, and whether it refuses a newcomer.
local function prepare(wanted)
  local limit = sale.rules.limitPerBuyer
  wanted.limited = limit > 0 and wanted.units ~= nil
  wanted.tooMuch = wanted.limited and wanted.units > limit
  for _, take in ipairs(wanted.takes) do
    limit = take.item.limit
    wanted.limited, wanted.tooMuch = wanted.limited or limit > 0, wanted.tooMuch or limit > 0 and take.quantity > limit
  end
end

-- A purchase that was made with no buyer, before there was a limit, has the allowance of a newcomer.
function checks.limits(wanted, buyer, identities)
  if wanted.limited == nil then prepare(wanted) end
  if not wanted.limited then return false end
  local refusal = (wanted.tooMuch or owners.known[buyer]) and ownersLimit(wanted, buyer)
  if refusal or not identities then return refusal end
  local others = owners.ofIdentities[identities]
  for i = 1, #others do
    refusal = refusal or others[i] and owners.known[others[i]] and ownersLimit(wanted, others[i], i - 1)
  end
  return refusal
end

function checks.buyer(wanted, buyer, identities)
  if wanted.unknown then return require('lib/snapshot').unknownSku(wanted.unknown) end
  if wanted.limited == nil then prepare(wanted) end
  if wanted.limited and buyer == '' then return { 'buyer-required' } end
  return checks.limits(wanted, buyer, identities)
end

-- Not a refusal, but the index of something that a cart takes and cannot have now.
function checks.lack(cart)
  local takes = cart.takes
  for i = 1, #takes do
    if takes[i].quantity > takes[i].item.available then return i end
  end
end

local nextDeadline

function checks.stock(wanted)
  local takes, refusal = wanted.takes, nil
  for i = 1, #takes do
    local item, quantity = takes[i].item, takes[i].quantity
    if quantity > item.available then
      refusal = refusal or { 'all-held', '' }
      refusal[2] = refusal[2] .. struct.pack('>sI6I6I6', item.sku, quantity, item.available, item.held)
      if quantity > item.available + item.held then refusal[1] = 'sold-out' end
    end
  end
  if refusal and refusal[1] == 'all-held' then
    nextDeadline = nextDeadline or require('lib/deadlines').next() or now
    refusal[3] = nextDeadline - now
  end
  return refusal
end

return checks
