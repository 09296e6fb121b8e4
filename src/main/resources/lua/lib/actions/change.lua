-- Giving a purchase another cart in one step. The step's `carts` is empty if Java knows no such SKU. It is `unsellable`
-- then, and also if it names an item that is only for others to use: a cart may keep such an item while it shrinks.
local KIND, fields = require('lib/format/kind'), require('lib/format/fields')
local carts, cartMath, checks = require('lib/carts'), require('lib/cart-math'), require('lib/checks')
local owners, limits = require('lib/owners'), require('lib/limits')

local MOST_WAITING_LINES = 10
local change = {}

local function fitsWithin(cart, other) return not cartMath.firstExcess(cart, other) end

local function isSame(cart, other) return fitsWithin(cart, other) and fitsWithin(other, cart) end

local function adopt(tx, purchase, new, kind, notes)
  -- A repeat of its first request must still be recognised.
  if not fields.decode(purchase.extra).firstCarts then
    purchase.extra = purchase.extra .. fields.of('firstCarts', purchase.carts)
  end
  require('lib/ledger').move(tx, purchase, purchase.status, kind, notes .. fields.of('previous', purchase.carts), new)
end

local function isInPresale(tx, purchase) return tx.terms.inPresale and fields.decode(purchase.extra).presale ~= nil end

local function growthRefusal(tx, purchase, new, mayPass)
  local more = cartMath.growth(new, carts.of(tx, purchase.carts))
  return checks.paused(more) or limits.ofBuyer(tx, more, owners.of(purchase)) or checks.stock(tx, more)
    or not mayPass and checks.queue(tx, more)
end

function change.held(tx, purchase, step)
  local old, new, notes = carts.of(tx, purchase.carts), carts.of(tx, step.carts), step.notes or ''
  if step.alternatives then return { 'invalid-request', 'alternatives go only with a purchase that waits' } end
  if #new == 0 or not fitsWithin(new, old) then
    local inPresale = isInPresale(tx, purchase)
    local refusal = checks.window(tx, inPresale) or step.unsellable and { 'unknown-sku' }
      or growthRefusal(tx, purchase, new, inPresale)
    if refusal then return refusal end
    notes = notes .. fields.of('presale', inPresale)
  elseif fitsWithin(old, new) then
    return
  end
  adopt(tx, purchase, new, KIND.CHANGED, notes)
end

-- An exchange. With `capped`, the caller may not give it more units than it has.
function change.confirmed(tx, purchase, step, reason)
  local old, new, extra = carts.of(tx, purchase.carts), carts.of(tx, step.carts), fields.decode(purchase.extra)
  if extra.erased then return { 'purchase-erased' } end
  if extra.refunded then return require('lib/answers').withRecord(tx, 'partly-refunded', purchase) end
  if step.capped and new.units > old.units then return { 'forbidden' } end
  if isSame(new, old) then return end
  local inPresale, isClosed = isInPresale(tx, purchase), tx.terms.state == 'sale-closed'
  local refusal = tx.terms.paused and { 'sale-paused' } or not isClosed and checks.window(tx, inPresale)
    or step.unsellable and { 'unknown-sku' } or limits.blocked(tx, owners.of(purchase))
    or growthRefusal(tx, purchase, new, inPresale or isClosed)
  if refusal then return refusal end
  local notes = require('lib/actions/reasons').notes(tx, purchase, step, reason)
  adopt(tx, purchase, new, KIND.EXCHANGED, notes .. fields.of('presale', inPresale))
end

-- Answers whether each new cart fits within an old one, and whether they are the same carts in the same order.
local function compareChoices(new, old)
  local news, olds = new.choices or { new }, old.choices or { old }
  local shrinks, same = #new > 0, #news == #olds
  for i, cart in ipairs(news) do
    local fits = false
    for _, other in ipairs(olds) do fits = fits or fitsWithin(cart, other) end
    shrinks, same = shrinks and fits, same and isSame(cart, olds[i])
  end
  return shrinks, same
end

function change.waiting(tx, purchase, step)
  if tonumber(step.lines) > MOST_WAITING_LINES then
    return { 'invalid-request', 'items must have at most ' .. MOST_WAITING_LINES .. ' lines while the purchase waits' }
  end
  local old, new, waiting = carts.of(tx, purchase.carts), carts.of(tx, step.carts), require('lib/queue/waiting')
  local shrinks, same = compareChoices(new, old)
  if same then return end
  local rejoins = not shrinks and not waiting.awaitsDraw(tx, purchase.place)
  if not shrinks then
    local refusal = tx.terms.state == 'sale-closed' and { 'sale-closed' } or step.unsellable and { 'unknown-sku' }
      or limits.of(tx, cartMath.growth(new, old), owners.of(purchase))
      or rejoins and now >= tx.terms.joinClosesAt and { 'queue-closed' }
    if refusal then return refusal end
  end
  -- Java works lots out, and learns from this answer who the buyer is.
  if rejoins and tx.counts.drawnAt == 0 and not step.lot then
    return require('lib/answers').withRecord(tx, 'needs-lot', purchase)
  end
  if rejoins and not fields.decode(purchase.extra).firstPlace then
    purchase.extra = purchase.extra .. fields.of('firstPlace', purchase.place)
  end
  waiting.change(tx, purchase, new, rejoins, tonumber(step.lot))
  adopt(tx, purchase, new, KIND.CHANGED, (step.notes or '') .. fields.of('place', purchase.place))
end

return change
