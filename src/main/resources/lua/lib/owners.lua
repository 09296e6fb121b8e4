-- What each owner has, for limits and blocks. An owner is the hash of a buyer or of an identity.
--
-- An owner's value is the ids of their purchases, and then their tally:
--   whether they are blocked, how many pages of older ids they have, their units as carts count them,
--   and their units of each item, sorted by the item's position.
-- The first id is that of a buyer's latest join, which is the only one that can be waiting.
local hash = require('lib/hash')

local TALLY, TALLY_LENGTH, HOLDING, HOLDING_LENGTH = '>BI3I6', 10, '>I2I6', 8
local EMPTY, ONE_ID = '\0\0\0\0\0\0\0\0\0\0', '\16'
local owners = { LENGTH = 12, TALLY = TALLY, EMPTY = EMPTY }

-- Answers the ids and the tally.
function owners.split(value)
  if not value then return '', EMPTY end
  local ids, tallyAt = struct.unpack('Bc0', value)
  return ids, string.sub(value, tallyAt)
end

function owners.store(tx, owner, ids, tally) hash.set(tx.owners, owner, string.char(#ids) .. ids .. tally) end

-- Where an item's holding is or would go in a tally, and its units.
function owners.holding(tally, position)
  local low, high = 0, (#tally - TALLY_LENGTH) / HOLDING_LENGTH
  while low < high do
    local middle = math.floor((low + high) / 2)
    local at = TALLY_LENGTH + 1 + middle * HOLDING_LENGTH
    local found, units = struct.unpack(HOLDING, tally, at)
    if found == position then return at, units end
    if found < position then low = middle + 1 else high = middle end
  end
  return TALLY_LENGTH + 1 + low * HOLDING_LENGTH, 0
end

local function recounted(tx, tally, cart, sign)
  local lines = #cart > 1 and { unpack(cart) } or cart
  if #cart > 1 then table.sort(lines, function(a, b) return a.item.position < b.item.position end) end
  local blocked, pages, total, copied = struct.unpack(TALLY, tally)
  local parts = { struct.pack(TALLY, blocked, pages, total + sign * cart.units) }
  for i = 1, #lines do
    local position = lines[i].item.position
    local at, had = owners.holding(tally, position)
    local units = had + sign * lines[i].taken
    parts[2 * i], parts[2 * i + 1] = string.sub(tally, copied, at - 1),
      units > 0 and struct.pack(HOLDING, position, units) or ''
    copied = had > 0 and at + HOLDING_LENGTH or at
  end
  tx.work = tx.work + #lines + #tally / 1000
  return table.concat(parts) .. string.sub(tally, copied)
end

-- A tally with a cart added (sign 1) or taken away (-1). Most of a crowd have equal tallies, so it keeps each result.
function owners.plus(tx, tally, cart, sign)
  local name = sign > 0 and 'tallyWith' or 'tallyWithout'
  local known = cart[name]
  if not known then
    known = {}
    cart[name] = known
  end
  known[tally] = known[tally] or recounted(tx, tally, cart, sign)
  return known[tally]
end

-- Gives an owner, whose stored value the caller has read, one more purchase.
function owners.enrol(tx, owner, value, id, cart, isJoin)
  if not value then return hash.set(tx.owners, owner, ONE_ID .. id .. owners.plus(tx, EMPTY, cart, 1)) end
  local ids, tally = require('lib/owner-pages').makeRoom(tx, owner, owners.split(value))
  owners.store(tx, owner, isJoin and id .. ids or ids .. id, owners.plus(tx, tally, cart, 1))
end

-- The hashes of a purchase's buyer ('' if it has none) and identities, as a list.
function owners.of(purchase)
  local buyer, identities = struct.unpack('Bc0Bc0', purchase.body, require('lib/format/record').OWNERS_AT)
  local list = { buyer }
  for at = 1, #identities, owners.LENGTH do list[#list + 1] = string.sub(identities, at, at + owners.LENGTH - 1) end
  return list
end

-- Counts one cart in place of another for each owner of a purchase. Either may be nil.
function owners.recount(tx, purchase, old, new)
  local list = owners.of(purchase)
  for i = list[1] == '' and 2 or 1, #list do
    local ids, tally = owners.split(hash.get(tx, tx.owners, list[i]))
    if old then tally = owners.plus(tx, tally, old, -1) end
    if new then tally = owners.plus(tx, tally, new, 1) end
    owners.store(tx, list[i], ids, tally)
  end
  tx.work = tx.work + #list
end

return owners
