-- A purchase. Its record is a head, its state, and fields; its event is a head, its id, its state, and fields.
--
-- Fields of both: heldAt (only if it has waited; 0 until its turn), identities (hashes of 16 characters).
-- Fields of the record: presale, firstCart (once the cart has changed), order and parked (see lib/queue/places).
-- Fields of the event: those of lib/ledger's `record`.
local STATUS = require('lib/format/status')

-- status, createdAt, updatedAt, expiresAt, confirmedAt; then buyer, reference, paymentReference, cart, refunded and
-- restocked carts
local STAMP, STATE = '>BI6I6I6I6', '>BI6I6I6I6ssssss'
local STAMP_LENGTH = 25
local RECORD_HEAD = '>c22I2c0' -- token, what remained of each line (an I6 each)
local STANDING, AFTER_HEAD_LENGTH = '>BxxxxxxxxxxxxI6', 25
local EVENT_HEAD = '>BBssB' -- the type of event, previous status, reason, units refunded, restock
local PURCHASE_EVENT = 4
local pack = struct.pack
local codec = { ID_LENGTH = 16 }

function codec.decode(id, bytes)
  local token, _, stateAt = struct.unpack(RECORD_HEAD, bytes)
  local status, createdAt, updatedAt, expiresAt, confirmedAt, buyer, reference, paymentReference, cart, refunded,
    restocked, fieldsAt = struct.unpack(STATE, bytes, stateAt)
  local purchase = { id = id, token = token, head = string.sub(bytes, 1, stateAt - 1), status = status,
    createdAt = createdAt, updatedAt = updatedAt, expiresAt = expiresAt, confirmedAt = confirmedAt, buyer = buyer,
    reference = reference, paymentReference = paymentReference, cart = cart, refunded = refunded,
    restocked = restocked }
  if fieldsAt > #bytes then return purchase end
  return require('lib/format/fields').decode(string.sub(bytes, fieldsAt), purchase)
end

-- A record's status and expiresAt, for a tenth of the work of decoding it.
function codec.standing(bytes)
  return struct.unpack(STANDING, bytes, AFTER_HEAD_LENGTH + struct.unpack('>I2', bytes, AFTER_HEAD_LENGTH - 2))
end

-- The cart and the order of a waiting purchase, and nothing for any other. A poll needs no more, and builds no table.
function codec.decodeWaiting(bytes)
  local _, _, stateAt = struct.unpack(RECORD_HEAD, bytes)
  if string.byte(bytes, stateAt) ~= STATUS.WAITING then return end
  local _, _, _, cart, after = struct.unpack('ssss', bytes, stateAt + STAMP_LENGTH)
  return cart, require('lib/format/fields').find(bytes, after, 'order')
end

-- With these left out, a new purchase's table has room for what is added to it, and need not grow.
local UNSET = { __index = { confirmedAt = 0, paymentReference = '', refunded = '', restocked = '' } }

-- A purchase that has yet to be given a status. `remaining` is packed.
function codec.blank(id, token, remaining, buyer, reference, cart, identities)
  return setmetatable({ id = id, head = token .. pack('>I2', #remaining) .. remaining, status = STATUS.NEW,
    createdAt = now, expiresAt = 0, buyer = buyer, reference = reference, cart = cart, identities = identities }, UNSET)
end

-- Answers the record, the state, and the fields that an event shares with the record.
function codec.encode(p)
  -- Text is joined, since `pack` would copy it byte by byte.
  local state = pack(STAMP, p.status, p.createdAt, p.updatedAt, p.expiresAt, p.confirmedAt) .. p.buyer .. '\0'
    .. p.reference .. '\0' .. p.paymentReference .. '\0' .. p.cart .. '\0' .. p.refunded .. '\0' .. p.restocked .. '\0'
  if not (p.heldAt or p.identities or p.presale or p.firstCart) then return p.head .. state, state, '' end
  local field, shared, own = require('lib/format/fields').encode, '', ''
  if p.heldAt then shared = field('heldAt', p.heldAt) end
  if p.identities then shared = shared .. field('identities', p.identities) end
  if p.presale or p.firstCart then own = field('presale', p.presale) .. field('firstCart', p.firstCart) end
  if p.order then own = own .. field('order', p.order) .. field('parked', p.parked) end
  return p.head .. state .. shared .. own, state, shared
end

function codec.event(id, state, was, reason, refunded, restock)
  return pack(EVENT_HEAD, PURCHASE_EVENT, was, reason or '', refunded or '', restock and 1 or 0) .. id .. state
end

-- For new purchases that share a status and times and have no fields, two texts from which lib/shortcut joins
-- their records and events: what comes before an event's id, and what comes before the buyer in both.
function codec.plainParts(status, expiresAt)
  local confirmedAt = status == STATUS.CONFIRMED and now or 0
  return codec.event('', '', STATUS.NEW), pack(STAMP, status, now, now, expiresAt, confirmedAt)
end

return codec
