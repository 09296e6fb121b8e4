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
local WHOLE = HEAD .. 'c0'
local pack, unpackBytes = struct.pack, struct.unpack
local record = { ID_LENGTH = 16, TOKEN_AT = 7, TOKEN_END = 22, OWNERS_AT = 24 }

-- A loop passes a table to fill, since making one for each purchase is a tenth of its work.
function record.decode(id, bytes, p)
  local status, _, heldAt, ends, carts, place, extra, payment, bodyAt = unpackBytes(HEAD, bytes)
  p = p or {}
  p.id, p.status, p.heldAt, p.ends, p.carts, p.place = id, status, heldAt, ends, carts, place
  p.extra, p.payment, p.body = extra, payment, string.sub(bytes, bodyAt)
  return p
end

function record.deadline(bytes) return (unpackBytes('>I6', bytes, 14)) end

function record.encode(p)
  local carts, place, extra, payment = p.carts, p.place, p.extra, p.payment
  return pack(WHOLE, p.status, now, p.heldAt, p.ends, #carts, carts, #place, place, #extra, extra, #payment, payment,
    p.body)
end

return record
