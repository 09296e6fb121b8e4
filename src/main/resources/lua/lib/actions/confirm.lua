-- Confirming a purchase, and extending its hold. Both may bring identities that were not known when it was made.
local STATUS, KIND, ledger = require('lib/format/status'), require('lib/format/kind'), require('lib/ledger')

local confirm = {}

local function conflict(tx, purchase) return require('lib/answers').withRecord(tx, 'conflict', purchase) end

local function isErased(purchase) return require('lib/format/fields').decode(purchase.extra).erased end

-- Adds the step's identities. Answers a refusal, or else nothing and the notes for the event.
local function identify(tx, purchase, step)
  if not step.identities then return nil, step.notes or '' end
  return require('lib/actions/identities').add(tx, purchase, step)
end

function confirm.held(tx, purchase, step, payment)
  local refusal, notes = identify(tx, purchase, step)
  if refusal then return refusal end
  purchase.payment = payment
  ledger.move(tx, purchase, STATUS.CONFIRMED, KIND.CONFIRMED, notes)
end

-- The first payment reference is kept, so that a second payment can be told from a repeat.
function confirm.again(tx, purchase, step, payment)
  if isErased(purchase) then return end
  if payment ~= '' and purchase.payment ~= '' and payment ~= purchase.payment then return conflict(tx, purchase) end
  local body, isFirstPayment = purchase.body, payment ~= '' and purchase.payment == ''
  local refusal, notes = identify(tx, purchase, step)
  if refusal or not isFirstPayment and purchase.body == body then return refusal end
  if isFirstPayment then purchase.payment = payment end
  notes = notes .. require('lib/format/fields').of('onlyIdentities', not isFirstPayment)
  ledger.save(tx, purchase, KIND.PAYMENT_RECORDED, STATUS.CONFIRMED, notes)
end

function confirm.late(tx, purchase, step, payment)
  if not step.reacquire then return conflict(tx, purchase) end
  if isErased(purchase) then return { 'purchase-erased' } end
  if tx.terms.paused then return { 'sale-paused' } end
  local checks, limits, cart = require('lib/checks'), require('lib/limits'), require('lib/carts').of(tx, purchase.carts)
  local names, added = require('lib/owners').of(purchase), {}
  if step.identities then
    local refusal
    refusal, added = require('lib/actions/identities').newOnes(purchase, step)
    if refusal then return refusal end
  end
  return limits.blocked(tx, names) or limits.blocked(tx, added) or checks.paused(cart)
    or limits.of(tx, cart, names) or limits.of(tx, cart, added) or checks.stock(tx, cart)
    or tx.terms.state ~= 'sale-closed' and checks.queue(tx, cart) or confirm.held(tx, purchase, step, payment)
end

function confirm.extend(tx, purchase, step)
  local body, deadline = purchase.body, math.min(now + step.seconds * 1000, purchase.heldAt + tx.terms.maxHold)
  local refusal, notes = identify(tx, purchase, step)
  if refusal or deadline <= purchase.ends and purchase.body == body then return refusal end
  purchase.ends = math.max(deadline, purchase.ends)
  ledger.save(tx, purchase, KIND.EXTENDED, STATUS.HELD, notes)
end

return confirm
