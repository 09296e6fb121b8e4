-- Taking a place in the queue, and giving it up. The caller then stores the purchase.
local places, line = require('lib/queue/places'), require('lib/queue/line')

local GENERATION = places.GENERATION_LENGTH
local waiting = {}

-- Counts some purchases with these carts into their items' demand, or with a negative count out of it.
function waiting.want(tx, wish, count)
  local first = wish.choices and wish.choices[1] or wish
  for i = 1, #first do first[i].item.wanted = first[i].item.wanted + count * first[i].taken end
  for i = 1, #wish do wish[i].item.waiters = wish[i].item.waiters + count end
  tx.work = tx.work + math.abs(count) * #places.namesOf(wish)
end

-- The round of those who join now.
function waiting.round(tx) return 2 * tx.counts.draw - (tx.counts.drawnAt == 0 and 1 or 0) end

-- Answers a function that puts a purchase with these carts in its lines, by its id and its number in a round. That
-- function answers the purchase's order.
function waiting.entrance(tx, wish, round)
  local queue, names, lines, pack = tx.queue, places.namesOf(wish), {}, struct.pack
  -- The earliest newcomer to a lane may be its new head. lib/queue/offers looks into that.
  local earliest, changes = { round = round, number = math.huge, lanes = {} }, queue.changes
  for i, name in ipairs(names) do
    lines[i] = line.of(tx, queue.generation .. name)
    lines[i].cart = names.carts[name]
    earliest.lanes[#earliest.lanes + 1] = lines[i].cart and lines[i]
  end
  table.insert(queue.entered, earliest)
  return function(id, number)
    local order = pack('>I2I6', round, number)
    for i = 1, #lines do
      local fresh, member = lines[i].fresh, lines[i].prefix .. order .. id
      changes[member], fresh[#fresh + 1] = true, member
    end
    if number < earliest.number then earliest.number = number end
    return order
  end
end

-- Whether a place is in a draw that has not yet happened.
function waiting.awaitsDraw(tx, place)
  return tx.counts.drawnAt == 0 and struct.unpack('>I2', place, GENERATION + 1) == waiting.round(tx)
end

function waiting.stepOut(tx, purchase, wish)
  local names, changes = places.namesOf(wish), tx.queue.changes
  local generation, order = struct.unpack('c3c8', purchase.place)
  for i = 1, #names do changes[generation .. names[i] .. order .. purchase.id] = false end
  waiting.want(tx, wish, -1)
  tx.moves = tx.moves + 1
end

-- One that leaves before its draw is never shown a lot.
function waiting.leave(tx, purchase)
  waiting.stepOut(tx, purchase, require('lib/carts').of(tx, purchase.carts))
  if waiting.awaitsDraw(tx, purchase.place) then
    purchase.extra = purchase.extra .. require('lib/format/fields').of('undrawn', true)
  end
end

-- Gives a purchase other carts. If it `rejoins`, it goes to the back, or with its `lot` into the coming draw.
function waiting.change(tx, purchase, new, rejoins, lot)
  waiting.stepOut(tx, purchase, require('lib/carts').of(tx, purchase.carts))
  local round, number = struct.unpack(line.ORDER, purchase.place, GENERATION + 1)
  if rejoins then round, number = waiting.round(tx), tx.counts.drawnAt == 0 and lot or tx.seq + 1 end
  purchase.place = tx.queue.generation .. waiting.entrance(tx, new, round)(purchase.id, number)
  waiting.want(tx, new, 1)
end

return waiting
