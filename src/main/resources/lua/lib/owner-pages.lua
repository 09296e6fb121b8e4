-- The ids of an owner's purchases. The latest are in the owner's own value. Older ones move to pages, which are fields
-- named by the owner and a number from 1, so that one buyer's millionth purchase costs no more than their first.
local hash, owners = require('lib/hash'), require('lib/owners')

local ID, PAGE_IDS, RECENT_PAGES = require('lib/format/record').ID_LENGTH, 14, 16
local pages = {}

local function nameOf(owner, page) return owner .. struct.pack('>I3', page) end

local function withPages(tally, count)
  local blocked, _, total, holdingsAt = struct.unpack(owners.TALLY, tally)
  return struct.pack(owners.TALLY, blocked, count, total) .. string.sub(tally, holdingsAt)
end

function pages.count(tally) return (select(2, struct.unpack(owners.TALLY, tally))) end

function pages.read(tx, owner, page) return hash.get(tx, tx.owners, nameOf(owner, page)) or '' end

-- Answers ids and a tally to which one more id can be added. The first id stays where it is.
function pages.makeRoom(tx, owner, ids, tally)
  if #ids <= PAGE_IDS * ID then return ids, tally end
  local count = pages.count(tally) + 1
  hash.set(tx.owners, nameOf(owner, count), string.sub(ids, ID + 1))
  return string.sub(ids, 1, ID), withPages(tally, count)
end

-- Adds the ids in a text to a list.
function pages.listed(ids, list)
  for at = 1, #ids, ID do list[#list + 1] = string.sub(ids, at, at + ID - 1) end
  return list
end

-- The ids of an owner's latest purchases: all of them, unless there are more than about 230.
function pages.recent(tx, owner)
  local ids, tally = owners.read(tx, owner)
  local list, count = pages.listed(ids, {}), pages.count(tally)
  for page = count, math.max(1, count - RECENT_PAGES + 1), -1 do pages.listed(pages.read(tx, owner, page), list) end
  hash.prefetch(tx, tx.records, list, 1, #list)
  return list
end

-- Where an id is among some, or nothing.
function pages.position(ids, id)
  local at = string.find(ids, id, 1, true)
  while at and (at - 1) % ID ~= 0 do at = string.find(ids, id, at + 1, true) end
  return at
end

local function replaced(ids, id, other)
  local at = pages.position(ids, id)
  return at and string.sub(ids, 1, at - 1) .. other .. string.sub(ids, at + ID)
end

-- Takes an id from an owner, given its page (lib/owner-search). The last id fills its place. An owner with nothing left
-- is deleted, unless blocked.
function pages.forget(tx, owner, id, page)
  if hash.get(tx, tx.owners, owner) == id then return hash.delete(tx.owners, owner) end
  local ids, tally = owners.read(tx, owner)
  local count = pages.count(tally)
  if #ids == ID and count > 0 then
    ids = ids .. pages.read(tx, owner, count)
    hash.delete(tx.owners, nameOf(owner, count))
    count = count - 1
  end
  local last, others = string.sub(ids, -ID), string.sub(ids, 1, -ID - 1)
  local kept = last == id and others or replaced(others, id, last)
  if not kept and page > 0 then
    hash.set(tx.owners, nameOf(owner, page), replaced(pages.read(tx, owner, page), id, last))
    kept = others
  end
  tally = withPages(tally, count)
  if kept == '' and tally == owners.EMPTY then return hash.delete(tx.owners, owner) end
  owners.store(tx, owner, kept or ids, tally)
end

return pages
