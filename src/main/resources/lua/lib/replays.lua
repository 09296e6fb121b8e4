-- Answers a request for a purchase with one that exists: {'known', id, record}. lib/answers adds its place.
local STATUS, ledger = require('lib/format/status'), require('lib/ledger')

local MOST_PUBLIC_PURCHASES = 10
local IS_ALIVE = { [STATUS.WAITING] = true, [STATUS.HELD] = true, [STATUS.CONFIRMED] = true }
local replays = {}

-- One that has its units is followed by what is available of each item that it takes, as a new purchase is.
function replays.of(tx, id)
  local purchase = ledger.find(tx, id)
  local answer = require('lib/answers').withRecord(tx, 'known', purchase)
  if purchase.status == STATUS.HELD or purchase.status == STATUS.CONFIRMED then
    for i, line in ipairs(require('lib/carts').of(tx, purchase.carts)) do answer[3 + i] = line.item.available end
  end
  return answer
end

-- A browser has no idempotency key, so its buyer stands in for one. Answers nothing if they may make a new purchase.
function replays.ofPublicJoin(tx, buyer)
  if not tx.terms.publicJoin then return { 'sale-not-found' } end
  if not tx.owners.values[buyer] then return end
  local ids = require('lib/owner-pages').recent(tx, buyer)
  for _, id in ipairs(ids) do
    local purchase = ledger.find(tx, id)
    tx.work = tx.work + 1
    if IS_ALIVE[purchase.status] then return replays.of(tx, id) end
  end
  return #ids >= MOST_PUBLIC_PURCHASES and { 'too-many-purchases' }
end

return replays
