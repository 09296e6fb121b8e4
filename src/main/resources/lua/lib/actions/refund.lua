-- Refunding all or part of a confirmed purchase. What was refunded and restocked so far are carts in its `extra`.
local STATUS, KIND, fields = require('lib/format/status'), require('lib/format/kind'), require('lib/format/fields')
local carts, cartMath = require('lib/carts'), require('lib/cart-math')

local refund = {}

local function withRecord(tx, word, purchase) return require('lib/answers').withRecord(tx, word, purchase) end

local function refundedOf(tx, purchase) return carts.of(tx, fields.decode(purchase.extra).refunded or '') end

-- The step has the `units` to refund, or none for all that is left. With `unknown`, the request also named a SKU that
-- the sale lacks.
function refund.now(tx, purchase, step, reason)
  local cart, refunded = carts.of(tx, purchase.carts), refundedOf(tx, purchase)
  if step.refundedBefore and tonumber(step.refundedBefore) ~= refunded.units then
    return withRecord(tx, 'refund-outdated', purchase)
  end
  local left = cartMath.sum(tx, cart, cart, refunded, -1)
  local units = step.units and carts.of(tx, step.units) or left
  local excess = cartMath.firstExcess(units, left)
  if excess or step.unknown then return { 'refund-exceeded', excess and excess.position or 0 } end

  local notes = require('lib/actions/reasons').notes(tx, purchase, step, reason)
  local changes = { refunded = cartMath.sum(tx, cart, refunded, units, 1).bytes }
  if step.restock then
    local restocked = carts.of(tx, fields.decode(purchase.extra).restocked or '')
    changes.restocked = cartMath.sum(tx, cart, restocked, units, 1).bytes
  end
  purchase.extra = fields.with(purchase.extra, changes)
  require('lib/stock').move(tx, units, 'sold', step.restock and 'available', 1)
  if not tx.terms.countsRefunded then require('lib/owners').recount(tx, purchase, units, false) end
  if units.units == left.units then purchase.status = STATUS.REFUNDED end
  require('lib/ledger').save(tx, purchase, KIND.REFUNDED, STATUS.CONFIRMED,
    notes .. fields.of('refund', units.bytes) .. fields.of('restock', step.restock))
end

function refund.again(tx, purchase) return withRecord(tx, 'already-refunded', purchase) end

return refund
