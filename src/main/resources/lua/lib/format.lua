-- The stored format, which store/Format.java reads and docs/architecture.md describes. Later versions may add
-- fields at the end of anything. `s` is a NUL-ended string, '' when absent; I6 is a number, 0 when absent.
local FORMAT_VERSION = 1
local NEW, HELD, CONFIRMED, CANCELLED, EXPIRED, REFUNDED = 0, 1, 2, 3, 4, 5
local SALE_CREATED, SALE_CHANGED, STOCK_CHANGED, PURCHASE_CHANGED = 1, 2, 3, 4
local pack, unpackBytes = struct.pack, struct.unpack

local RULES = '>BddI6I4I4' -- paused, opensAt, closesAt (both infinite when absent), limit, hold and max hold seconds
local ITEM = '>I6I6I6I6I2' -- available, held, sold, limit, position
local BUYER = '>I6I6s' -- units in all, units of the buyer's first SKU, that SKU
-- status, createdAt, updatedAt, expiresAt, confirmedAt, buyer, reference, paymentReference, cart, refunded, restocked
local STATE = '>BI6I6I6I6ssssss'
local RECORD_HEAD = '>c22I2c0' -- token, what remained of each line (an I6 each); STATE follows
local EVENT_HEAD = '>BBssB' -- PURCHASE_CHANGED, previous status, reason, units refunded, restock; id and STATE follow
local SALE_EVENT_HEAD = '>BI6' -- the type and its time; what follows depends on the type
local ID_LENGTH = 16

local function encodeRules(r)
  return pack(RULES, r.paused, r.opensAt, r.closesAt, r.limitPerBuyer, r.holdSeconds, r.maxHoldSeconds)
end

local function decodeRules(bytes)
  local paused, opensAt, closesAt, limit, hold, maxHold = unpackBytes(RULES, bytes)
  return { paused = paused, opensAt = opensAt, closesAt = closesAt, limitPerBuyer = limit,
    holdSeconds = hold, maxHoldSeconds = maxHold }
end

local function encodeItem(item)
  return pack(ITEM, item.available, item.held, item.sold, item.limit, item.position)
end

local function decodeItem(bytes)
  local available, held, sold, limit, position = unpackBytes(ITEM, bytes)
  return { available = available, held = held, sold = sold, limit = limit, position = position }
end

local function encodeState(p)
  return pack(STATE, p.status, p.createdAt, p.updatedAt, p.expiresAt, p.confirmedAt,
    p.buyer, p.reference, p.paymentReference, p.cart, p.refunded, p.restocked)
end

-- Makes the records and events of new purchases that share a status and times. It joins text where the formats above
-- would `pack` it, which copies byte by byte.
local function newPurchaseEncoder(status, createdAt, expiresAt)
  local stamp = pack('>BI6I6I6I6', status, createdAt, createdAt, expiresAt, status == HELD and 0 or createdAt)
  local eventHead, oneLine = pack(EVENT_HEAD, PURCHASE_CHANGED, NEW, '', '', 0), pack('>I2', 6)
  return function(id, token, remaining, buyer, reference, cart)
    local length = #remaining == 6 and oneLine or pack('>I2', #remaining)
    return token .. length .. remaining .. stamp .. buyer .. '\0' .. reference .. '\0\0' .. cart .. '\0\0\0',
      eventHead .. id .. stamp .. buyer .. '\0' .. reference .. '\0\0' .. cart .. '\0\0\0'
  end
end

local function decodeRecord(id, bytes)
  local token, _, stateAt = unpackBytes(RECORD_HEAD, bytes)
  local status, createdAt, updatedAt, expiresAt, confirmedAt, buyer, reference, paymentReference, cart, refunded,
    restocked = unpackBytes(STATE, bytes, stateAt)
  return { id = id, token = token, head = string.sub(bytes, 1, stateAt - 1), status = status, createdAt = createdAt,
    updatedAt = updatedAt, expiresAt = expiresAt, confirmedAt = confirmedAt, buyer = buyer, reference = reference,
    paymentReference = paymentReference, cart = cart, refunded = refunded, restocked = restocked }
end

-- Carts are text, a line of "sku TAB quantity LF" for each SKU. Decoded, they are a list of {sku, quantity}.
local function decodeCart(text)
  local lines, n = {}, 0
  for sku, quantity in string.gmatch(text, '([^\t]+)\t(%d+)\n') do
    n = n + 1
    lines[n] = { sku = sku, quantity = tonumber(quantity) }
  end
  return lines
end

-- The units of a table from SKU to quantity, in the order of a decoded cart.
local function encodeUnits(units, order)
  local lines = {}
  for _, line in ipairs(order) do
    if (units[line.sku] or 0) > 0 then lines[#lines + 1] = string.format('%s\t%d\n', line.sku, units[line.sku]) end
  end
  return table.concat(lines)
end

local function decodeUnits(text)
  local units = {}
  for _, line in ipairs(decodeCart(text)) do units[line.sku] = line.quantity end
  return units
end
