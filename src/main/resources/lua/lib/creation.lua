-- Makes new purchases. Like lib/ledger, which changes them later, it keeps the stock, the owners and the counters in
-- step, leaves an event for each, and refuses nothing.
--
-- A `request` says where in ARGV a request's id, body and first owner are, and how many owners it has.
local STATUS, KIND = require('lib/format/status'), require('lib/format/kind')

local creation = {}

-- What all new purchases with one cart and one status have in common.
function creation.draft(tx, cart, status, extra, notes)
  local isHeld, waits = status == STATUS.HELD, status == STATUS.WAITING
  local shared = { status = status, heldAt = waits and 0 or now, carts = cart.bytes, extra = extra, payment = '',
    ends = waits and 0 or isHeld and now + tx.terms.hold or now }
  local before, after = require('lib/format/new-record')(shared, waits and tx.queue.generation)
  local kind = waits and KIND.WAITING or isHeld and KIND.HELD or KIND.CONFIRMED
  return { cart = cart, status = status, ends = shared.ends, before = before, after = after,
    stamp = require('lib/feed').stamp(shared, kind, STATUS.NEW, notes) }
end

-- Whether the sale knows neither the id nor any owner of the request that comes `offset` after this one.
function creation.isNew(tx, request, offset)
  local args, owners, count = ARGV, tx.owners.values, request.ownerCount
  local first = request.owner + offset * count
  for at = first, first + count - 1 do
    if owners[args[at]] then return false end
  end
  return not tx.records.values[args[request.id + offset]]
end

-- Makes the purchase of a request, and of those that follow it for as long as they are new: `most` in all. Answers how
-- many. For purchases that wait, `stand` takes an id and an offset, and answers its order in the queue.
function creation.make(tx, draft, request, most, stand)
  local args, records, owners, cart = ARGV, tx.records, tx.owners, draft.cart
  local known, writes = records.values, records.writes
  local ownerValues, ownerWrites, ownerCount, ownerAt = owners.values, owners.writes, request.ownerCount, request.owner
  local idAt, bodyAt, before, after = request.id, request.body, draft.before, draft.after
  local made, isNew = 0, creation.isNew
  repeat
    local id = args[idAt + made]
    for at = ownerAt, ownerAt + ownerCount - 1 do
      local owner = args[at]
      if ownerValues[owner] then
        require('lib/owners').enrol(tx, owner, id, cart, stand)
      else
        local size = owners.size + 2
        ownerValues[owner], ownerWrites[size - 1], ownerWrites[size], owners.size = id, owner, id, size
      end
    end
    local record = before .. (stand and stand(id, made) or '') .. after .. args[bodyAt + made]
    local size = records.size + 2
    known[id], writes[size - 1], writes[size], records.size = record, id, record, size
    made, ownerAt = made + 1, ownerAt + ownerCount
  until made == most or not isNew(tx, request, made)

  local status, lastId = draft.status, idAt + made - 1
  if status ~= STATUS.WAITING then
    require('lib/stock').move(tx, cart, 'available', status == STATUS.HELD and 'held' or 'sold', made)
  end
  if status == STATUS.HELD then
    table.insert(require('lib/deadlines').at(tx, draft.ends), table.concat(args, '', idAt, lastId))
  end
  require('lib/feed').appendAll(tx, draft.stamp, args, idAt, lastId)
  tx.counts[status], tx.work = tx.counts[status] + made, tx.work + #cart + made * (1 + ownerCount)
  return made
end

return creation
