-- A purchase's record: a head, which only Lua writes, and a body, which Java packs. See docs/stored-format.md.
--
-- Decoded, a purchase has
--   id, status, heldAt (0 until it gets its units)
--   ends: its deadline, or the time at which it was confirmed
--   carts: its cart, and while it waits its alternatives (lib/carts)
--   place: where it stands or stood in the queue, or '' (lib/queue/places)
--   extra: named fields
--   payment: the payment reference, or ''
--   body: createdAt, the token, the weight, the owners' hashes, and the buyer's text, which Lua never reads
local HEAD = '>BI6I6I6I2c0Bc0I2c0I2c0' -- status, updatedAt, heldAt, ends, carts, place, extra, payment
local STAMP = '>BBBBI6I2c0I2c0I2c0' -- kind, previous status, status, whether it is paid, ends, carts, extra, notes
local pack, unpackBytes = struct.pack, struct.unpack
local record = { ID_LENGTH = 16, TOKEN_AT = 7, TOKEN_END = 28, OWNERS_AT = 30 }

function record.decode(id, bytes)
  local status, _, heldAt, ends, carts, place, extra, payment, bodyAt = unpackBytes(HEAD, bytes)
  return { id = id, status = status, heldAt = heldAt, ends = ends, carts = carts, place = place, extra = extra,
    payment = payment, body = string.sub(bytes, bodyAt) }
end

function record.deadline(bytes) return (unpackBytes('>I6', bytes, 14)) end

function record.encode(p)
  local carts, place, extra, payment = p.carts, p.place, p.extra, p.payment
  return pack(HEAD, p.status, now, p.heldAt, p.ends, #carts, carts, #place, place, #extra, extra, #payment, payment)
    .. p.body
end

-- What an event says of a purchase besides its id. It has no personal text, so erasing never touches an event.
function record.stamp(p, kind, was, notes)
  local carts, extra = p.carts, p.extra
  return pack(STAMP, kind, was, p.status, p.payment == '' and 0 or 1, p.ends, #carts, carts, #extra, extra,
    #notes, notes)
end

-- The bytes before and after the place in a new record, up to the part of the body that Java packs.
function record.around(p, placeLength)
  return pack('>BI6I6I6I2c0B', p.status, now, p.heldAt, p.ends, #p.carts, p.carts, placeLength),
    pack('>I2c0I2I6', #p.extra, p.extra, 0, now)
end

return record
