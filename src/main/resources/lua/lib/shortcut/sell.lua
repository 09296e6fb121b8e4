-- Sells in an open sale with no queue. It answers a shortage only if lib/purchasing has already worded it.
local STATUS, ledger, owners = require('lib/format/status'), require('lib/ledger'), require('lib/owners')
local items, lines = require('lib/items'), require('lib/shortcut/lines')

local ONE_COUNT = '\0\6' -- the length of what remained, before it in a record
local status, counter = STATUS.CONFIRMED, 'sold'
if require('lib/sale').rules.holdSeconds > 0 then status, counter = STATUS.HELD, 'held' end

-- For a cart of several lines, or a buyer who is no newcomer. Answers what remains, if nothing stands in the way.
local function takeChecked(cart, buyer)
  local checks = require('lib/checks')
  if cart.unknown or cart.used or checks.buyer(cart, buyer) or checks.lack(cart) then return end
  local remaining = ledger.remainingAfter(cart)
  ledger.recount({ buyer = buyer }, cart, STATUS.NEW, status)
  return remaining, struct.pack('>I2', #remaining)
end

return function(batch, i)
  if batch.options[i] ~= '' then return i end
  local ids, tokens, buyers, references, texts = batch.ids, batch.tokens, batch.buyers, batch.references, batch.carts
  local options, reply, before, pack = batch.options, batch.reply, batch.answersAfter, struct.pack
  local records, recordWrites = ledger.records, ledger.purchases.writes
  local known, ownerWrites, changed = owners.known, owners.hash.writes, items.changed
  local events, eventHead, stamp = require('lib/feed').appended, nil, nil
  local recordsEnd, ownersEnd, eventsEnd = #recordWrites, #ownerWrites, #events
  local units, firstWrite = 0, recordsEnd + 1

  while options[i] == '' and not records[ids[i]] do
    local id, buyer, text = ids[i], buyers[i], texts[i]
    local line, remaining, length = lines[text], nil, ONE_COUNT
    if not line or buyer == '' or known[buyer] then
      remaining, length = takeChecked(items.carts[text], buyer)
      if not remaining then break end
      ownersEnd = #ownerWrites
    elseif line.quantity <= line.item.available then
      local item, quantity, ofNewcomer = line.item, line.quantity, line.ofNewcomer
      item.available, item[counter], changed[line.sku] = item.available - quantity, item[counter] + quantity, item
      known[buyer], ownersEnd = ofNewcomer, ownersEnd + 2
      ownerWrites[ownersEnd - 1], ownerWrites[ownersEnd] = buyer, ofNewcomer
      remaining, units, ledger.work = pack('>I6', item.available), units + quantity, ledger.work + 1
    else
      local cart = items.carts[text]
      if cart.shortAsOf ~= ledger.work then break end
      reply[before + i] = cart.shortageAt
    end
    if remaining then
      if not stamp then eventHead, stamp = require('lib/format/purchase').plainParts(status, batch.expiresAt) end
      local reference = references[i]
      local record = tokens[i] .. length .. remaining .. stamp .. buyer .. '\0' .. reference .. '\0\0' .. text
        .. '\0\0\0'
      recordsEnd, eventsEnd = recordsEnd + 2, eventsEnd + 1
      records[id], recordWrites[recordsEnd - 1], recordWrites[recordsEnd] = record, id, record
      events[eventsEnd] = eventHead .. id .. stamp .. buyer .. '\0' .. reference .. '\0\0' .. text .. '\0\0\0'
      reply[before + i] = remaining
    end
    i = i + 1
  end

  if recordsEnd >= firstWrite and status == STATUS.HELD then
    local held = require('lib/deadlines').at(batch.expiresAt)
    local heldEnd = #held
    for written = firstWrite, recordsEnd, 2 do heldEnd, held[heldEnd + 1] = heldEnd + 1, recordWrites[written] end
  end
  local totals = ledger.totals
  totals.available, totals[counter] = totals.available - units, totals[counter] + units
  return i
end
