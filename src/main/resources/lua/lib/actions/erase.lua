-- Erasing a purchase's personal text. Events have none, so only its record, its reasons and its owners change.
local fields, owners = require('lib/format/fields'), require('lib/owners')

local NO_OWNERS = '\0\0'
local erase = {}

-- It may answer 'searching' and a search, which Java sends back as the step's `search`.
function erase.now(tx, purchase, step)
  if fields.decode(purchase.extra).erased then return end
  local names = owners.of(purchase)
  local pageOf, search = require('lib/owner-search')(tx, names, purchase.id, step.search)
  if not pageOf then return { 'searching', search } end
  owners.recount(tx, purchase, require('lib/ledger').counted(tx, purchase), false)
  -- Now, while they all still exist.
  owners.settle(tx)
  for i, owner in ipairs(names) do
    if owner ~= '' then require('lib/owner-pages').forget(tx, owner, purchase.id, pageOf[i]) end
  end
  require('lib/actions/reasons').erase(tx, purchase)
  purchase.body = string.sub(purchase.body, 1, require('lib/format/record').OWNERS_AT - 1) .. NO_OWNERS
  purchase.payment, purchase.extra = '', fields.with(purchase.extra, { erased = true, reasons = false })
  require('lib/ledger').save(tx, purchase, require('lib/format/kind').ERASED, purchase.status, step.notes or '')
  -- For index/append.lua, which must not store what was read before now.
  require('lib/transaction').set(tx, 'lastErasure', string.format('%d', tx.seq))
end

return erase
