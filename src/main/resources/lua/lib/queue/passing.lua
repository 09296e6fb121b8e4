-- Refuses to take units if that would pass somebody: if a waiting cart that fits now needs one of those items.
--
-- Such a cart is among those that want the item, and also among the lanes that are due, so a short list of either kind
-- settles it. If both lists are long, the answer is a cautious yes.
local carts, line, places = require('lib/carts'), require('lib/queue/line'), require('lib/queue/places')

local MOST_LOOKS = 40

local function fitsAndNeeds(tx, cart, item)
  tx.work = tx.work + #cart / 10
  for i = 1, carts.lack(cart) and 0 or #cart do
    if cart[i].item == item then return true end
  end
  return false
end

-- Each of these two answers true or false, or nil if its list is too long.
local function amongThoseDue(tx, item)
  local offers, steps = require('lib/queue/offers'), 0
  offers.parkEntered(tx)
  while not tx.queue.manyAreDue and (offers.wake(tx) or offers.follow(tx)) do
    steps = steps + 1
    tx.queue.manyAreDue = steps >= 2 * MOST_LOOKS or #tx.queue.active >= MOST_LOOKS
  end
  for _, node in ipairs(tx.queue.active) do
    if fitsAndNeeds(tx, node.line.cart, item) and line.first(tx, node.line) then return true end
  end
  if not tx.queue.manyAreDue then return false end
end

local function amongThoseWhoWant(tx, item)
  local generation = tx.queue.generation
  if line.first(tx, line.of(tx, generation .. places.plainLaneName(item))) then return true end
  local members = line.all(tx, line.of(tx, generation .. places.tailName(item)), MOST_LOOKS)
  for _, member in ipairs(members or {}) do
    local wish = carts.of(tx, require('lib/ledger').find(tx, string.sub(member, -16)).carts)
    tx.work = tx.work + 2
    for _, cart in ipairs(wish.choices or { wish }) do
      if fitsAndNeeds(tx, cart, item) then return true end
    end
  end
  if members then return false end
end

local function passes(tx, item)
  -- A crowd asks the same, and only a move can make the answer no.
  if item.passesAsOf == tx.moves then return true end
  local answer = amongThoseDue(tx, item)
  if answer == nil then answer = amongThoseWhoWant(tx, item) ~= false end
  if answer then item.passesAsOf = tx.moves end
  return answer
end

-- The caller has checked that `wanted` fits. A newcomer is also held to the queue's pace.
return function(tx, wanted, isNewcomer)
  if now >= tx.terms.endsAt then return false end
  if isNewcomer and tx.counts.held >= tx.terms.maxHeld then return { 'others-waiting' } end
  for i = 1, #wanted do
    local item = wanted[i].item
    if item.waiters > 0 and wanted[i].taken > 0 and passes(tx, item) then return { 'others-waiting' } end
  end
  return false
end
