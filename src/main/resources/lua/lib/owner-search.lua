-- Finds the page on which each of a purchase's owners has its id (lib/owner-pages). An owner can have a million ids, so
-- the search looks outwards from a page, and stops when the call has done its share of work.
--
-- A search is, for each owner, that page and the distance from it that comes next. It starts where the sale's last one
-- ended. A buyer's purchases are usually erased in order, so only the first of them is far away.
local owners, pages = require('lib/owners'), require('lib/owner-pages')

local SPOT, SPOT_LENGTH = '>I3I3', 6

local function lastSearch(tx)
  tx.lastSearch = tx.lastSearch or redis.call('HGET', require('lib/keys').sale, 'lastSearch') or ''
  return tx.lastSearch
end

-- Answers the page, which is 0 if the id is on none. Or nothing, and the distance to go on from.
local function find(tx, owner, id, from, distance)
  local ids, tally = owners.read(tx, owner)
  if pages.position(ids, id) then return 0 end
  local count = pages.count(tally)
  from = math.min(from, count)
  local function has(page)
    if page < 1 or page > count then return false end
    tx.work = tx.work + 1
    return pages.position(pages.read(tx, owner, page), id)
  end
  for away = distance, math.max(from, count - from) do
    if has(from - away) then return from - away end
    if has(from + away) then return from + away end
    if tx.work >= tx.budget then return nil, away + 1 end
  end
  if distance == 0 then return 0 end
  -- Between two calls, another erasure moved it to a page that had been searched.
  return find(tx, owner, id, from, 0)
end

-- Answers the pages, in the order of `names`. Or nothing, and the search, for a later call to go on with.
return function(tx, names, id, search)
  local found, spots, isPaged = {}, {}, false
  search = search or lastSearch(tx)
  for i, owner in ipairs(names) do
    local from, distance, page = 0, 0, 0
    if #search >= i * SPOT_LENGTH then from, distance = struct.unpack(SPOT, search, (i - 1) * SPOT_LENGTH + 1) end
    if owner ~= '' then page, distance = find(tx, owner, id, from, distance) end
    if not page then
      spots[i] = struct.pack(SPOT, from, distance)
      return nil, table.concat(spots) .. string.sub(search, i * SPOT_LENGTH + 1)
    end
    found[i], spots[i], isPaged = page, struct.pack(SPOT, page > 0 and page or from, 0), isPaged or page > 0
  end
  if isPaged then
    tx.lastSearch = table.concat(spots)
    require('lib/transaction').set(tx, 'lastSearch', tx.lastSearch)
  end
  return found
end
