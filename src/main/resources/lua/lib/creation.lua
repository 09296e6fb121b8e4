-- Makes new purchases. Like lib/ledger, which changes them later, it keeps the stock, the owners and the counters in
-- step, leaves an event for each, and refuses nothing.
--
-- A `request` says where in ARGV a request's id, body and first owner are, and how many owners it has.
local STATUS, KIND = require('lib/format/status'), require('lib/format/kind')
local feed, stock = require('lib/feed'), require('lib/stock')

local PLACE_LENGTH = 11
local creation = {}

-- What new purchases in one status have in common, whatever their carts. It has the fields of a purchase that an event
-- needs. A record (lib/format/record) is `start`, the carts, `middle`, any order in the queue, `rest`, and the body.
function creation.draft(tx, status, extra, notes)
  local isHeld, waits = status == STATUS.HELD, status == STATUS.WAITING
  local ends = waits and 0 or isHeld and now + tx.terms.hold or now
  return { status = status, ends = ends, carts = '', extra = extra, payment = '', notes = notes,
    kind = waits and KIND.WAITING or isHeld and KIND.HELD or KIND.CONFIRMED,
    holds = isHeld and require('lib/deadlines').at(tx, ends),
    start = struct.pack('>BI6I6I6', status, now, waits and 0 or now, ends),
    middle = waits and string.char(PLACE_LENGTH) .. tx.queue.generation or '\0',
    rest = struct.pack('>I2c0I2I6', #extra, extra, 0, now) }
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
function creation.make(tx, draft, cart, request, most, stand)
  local args, records, owners = ARGV, tx.records, tx.owners
  local known, writes = records.values, records.writes
  local ownerValues, ownerWrites, ownerCount, ownerAt = owners.values, owners.writes, request.ownerCount, request.owner
  local idAt, bodyAt, made, isNew = request.id, request.body, 0, creation.isNew
  local head, rest = struct.pack('>c0I2c0c0', draft.start, #cart.bytes, cart.bytes, draft.middle), draft.rest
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
    local record = head .. (stand and stand(id, made) or '') .. rest .. args[bodyAt + made]
    local size = records.size + 2
    known[id], writes[size - 1], writes[size], records.size = record, id, record, size
    made, ownerAt = made + 1, ownerAt + ownerCount
  until made == most or not isNew(tx, request, made)

  local status, lastId = draft.status, idAt + made - 1
  if not stand then stock.move(tx, cart, 'available', draft.holds and 'held' or 'sold', made) end
  if draft.holds then draft.holds[#draft.holds + 1] = table.concat(args, '', idAt, lastId) end
  draft.carts = cart.bytes
  feed.appendAll(tx, feed.stamp(draft, draft.kind, STATUS.NEW, draft.notes), args, idAt, lastId)
  tx.counts[status], tx.work = tx.counts[status] + made, tx.work + #cart + made * (1 + ownerCount)
  return made
end

return creation
