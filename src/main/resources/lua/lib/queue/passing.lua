-- Whether taking units of an item would pass somebody: whether a waiting cart that fits now needs it. Such a cart is
-- among those that want the item, and also among those parked under an item on offer, so a short list of either kind
-- settles it. If both are long, it takes it that one does.
local ledger, carts, lack = require('lib/ledger'), require('lib/items').carts, require('lib/checks').lack
local places, offers = require('lib/queue/places'), require('lib/queue/offers')

local MOST_LOOKS = 40
local manyAreOnOffer = false

local function fewThatWant(item)
  local members = places.ofLanes(item, 0, item.available, MOST_LOOKS)
  return #members < MOST_LOOKS and members
end

local function fewOnOffer()
  local offered, members = offers.itemsIfFewerThan(MOST_LOOKS), {}
  if not offered then return false end
  for _, item in pairs(offered) do
    ledger.work = ledger.work + 1
    for _, member in ipairs(places.ofLanes(item, 1, item.available, MOST_LOOKS)) do members[#members + 1] = member end
    if #members >= MOST_LOOKS then return false end
  end
  return members
end

local function needs(cart, item)
  for _, take in ipairs(cart.takes) do
    if take.item == item then return true end
  end
end

return function(item)
  local members = fewThatWant(item) or not manyAreOnOffer and fewOnOffer()
  if not members then
    manyAreOnOffer = true
    return true
  end
  ledger.work = ledger.work + #members
  for _, member in ipairs(members) do
    local cart = carts[ledger.read(places.idOf(member)).cart]
    if not lack(cart) and needs(cart, item) then return true end
  end
  return false
end
