-- Lets newcomers join the queue for one line, where it is plain that they must wait.
local STATUS, ledger, owners = require('lib/format/status'), require('lib/ledger'), require('lib/owners')
local bulk, feed, lines = require('lib/bulk'), require('lib/feed'), require('lib/shortcut/lines')
local draw, places, turns = require('lib/queue/draw'), require('lib/queue/places'), require('lib/queue/turns')
local outlook, field = require('lib/queue/outlook'), require('lib/format/fields').encode

local ONLY_WAITS, NOTHING_REMAINED, NOT_YET_HELD = field('wait', true), '\0\0', field('heldAt', '0')
local isOpen, changed = require('lib/sale').state() == 'open', require('lib/items').changed
local eventHead, stamp = require('lib/format/purchase').plainParts(STATUS.WAITING, 0)

return function(batch, i)
  if batch.options[i] ~= ONLY_WAITS then return i end
  local ids, buyers, texts, options, reply = batch.ids, batch.buyers, batch.carts, batch.options, batch.reply
  local records, known, isDrawn, first = ledger.records, owners.known, draw.isDone(), i
  local members, lastAhead = {}, {}

  while options[i] == ONLY_WAITS do
    local id, buyer, text = ids[i], buyers[i], texts[i]
    local line = lines[text]
    if not line or records[id] or buyer == '' or known[buyer] then break end
    local item, quantity = line.item, line.quantity
    local fits = quantity <= item.available
    if fits and isOpen or not places.takesOneMember(quantity) then break end
    if fits then turns.offer(item) end

    local order = draw.nextOrder(buyer)
    local state = stamp .. buyer .. '\0' .. batch.references[i] .. '\0\0' .. text .. '\0\0\0' .. NOT_YET_HELD
    bulk.set(ledger.purchases, id, batch.tokens[i] .. NOTHING_REMAINED .. state .. field('order', order))
    bulk.set(owners.hash, buyer, line.ofNewcomer .. owners.WAITS)
    feed.append(eventHead .. id .. state)
    changed[line.sku], item.wanted = item, item.wanted + quantity
    line.lane = line.lane or places.laneStart(item, quantity)
    members[#members + 1], members[#members + 2] = '0', line.lane .. order .. id

    -- After the draw each is the last, so only the first for an item needs counting.
    local ahead = isDrawn and (lastAhead[item] and lastAhead[item] + 1 or places.countAhead(item, order .. id))
    lastAhead[item], reply[batch.answersAfter + i] = ahead, outlook.ofLine(line, ahead)
    i = i + 1
  end

  places.addAll(members)
  ledger.totals.waiting, ledger.work = ledger.totals.waiting + i - first, ledger.work + i - first
  return i
end
