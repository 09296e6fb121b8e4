-- What each owner has, for limits and blocks. An owner is the hash of a buyer or of an identity.
--
-- Most owners have one purchase, and their value is just its id. What they have is then read off its record, so nothing
-- about them needs writing when that purchase changes. Any other value is the ids of their purchases, then a *tally*:
--   whether they are blocked, how many pages of older ids they have (lib/owner-pages), their units as carts count them,
--   and their units of each item, sorted by the item's position.
-- The first id is that of a buyer's latest join, which is the only one that can be waiting.
local hash, record = require('lib/hash'), require('lib/format/record')

local TALLY, TALLY_LENGTH, HOLDING, HOLDING_LENGTH = '>BI3I6', 10, '>I2I6', 8
local ONE_ID = record.ID_LENGTH
local owners = { LENGTH = 12, TALLY = TALLY, EMPTY = '\0\0\0\0\0\0\0\0\0\0' }

function owners.idsOf(value) return #value == ONE_ID and value or (struct.unpack('Bc0', value)) end

function owners.isBlocked(tx, owner)
  local value = hash.get(tx, tx.owners, owner)
  return value and #value ~= ONE_ID and string.byte(value, string.byte(value) + 2) == 1
end

function owners.units(tally) return (select(3, struct.unpack(TALLY, tally))) end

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

-- A tally with a cart added (sign 1) or taken away (-1).
local function plus(tx, tally, cart, sign)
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

-- Answers an owner's latest ids and their tally.
function owners.read(tx, owner)
  if tx.recounts then owners.settle(tx) end
  local value = hash.get(tx, tx.owners, owner)
  if not value then return '', owners.EMPTY end
  if #value ~= ONE_ID then
    local ids, tallyAt = struct.unpack('Bc0', value)
    return ids, string.sub(value, tallyAt)
  end
  local cart = require('lib/ledger').counted(tx, record.decode(value, hash.get(tx, tx.records, value)))
  cart.tally, tx.work = cart.tally or plus(tx, owners.EMPTY, cart, 1), tx.work + 1
  return value, cart.tally
end

function owners.store(tx, owner, ids, tally) hash.set(tx.owners, owner, string.char(#ids) .. ids .. tally) end

-- Gives an owner one more purchase, of which limits count `cart`.
function owners.enrol(tx, owner, id, cart, isJoin)
  if not hash.get(tx, tx.owners, owner) then return hash.set(tx.owners, owner, id) end
  local ids, tally = require('lib/owner-pages').makeRoom(tx, owner, owners.read(tx, owner))
  owners.store(tx, owner, isJoin and id .. ids or ids .. id, plus(tx, tally, cart, 1))
end

-- The hashes of a purchase's buyer ('' if it has none) and identities, as a list.
function owners.of(purchase)
  local buyer, identities = struct.unpack('Bc0Bc0', purchase.body, record.OWNERS_AT)
  local list = { buyer }
  for at = 1, #identities, owners.LENGTH do list[#list + 1] = string.sub(identities, at, at + owners.LENGTH - 1) end
  return list
end

-- Counts one cart in place of another for each owner of a purchase. Either may be false. Most owners turn out to need
-- nothing, so this only notes it, and `settle` reads them all at once.
function owners.recount(tx, purchase, old, new)
  local buyer, identities = struct.unpack('Bc0Bc0', purchase.body, record.OWNERS_AT)
  tx.recounts = tx.recounts or { olds = {}, news = {} }
  local due = tx.recounts
  local first = #due + 1
  if buyer ~= '' then due[first] = buyer end
  for at = 1, #identities, owners.LENGTH do due[#due + 1] = string.sub(identities, at, at + owners.LENGTH - 1) end
  for i = first, #due do due.olds[i], due.news[i] = old, new end
  tx.work = tx.work + (#due + 1 - first) / 2
end

function owners.settle(tx)
  local due, values = tx.recounts, tx.owners.values
  tx.recounts = nil
  hash.prefetch(tx, tx.owners, due, 1, #due)
  for i = 1, #due do
    if #(values[due[i]] or hash.get(tx, tx.owners, due[i])) ~= ONE_ID then
      local ids, tally = owners.read(tx, due[i])
      if due.olds[i] then tally = plus(tx, tally, due.olds[i], -1) end
      if due.news[i] then tally = plus(tx, tally, due.news[i], 1) end
      owners.store(tx, due[i], ids, tally)
    end
  end
end

return owners
