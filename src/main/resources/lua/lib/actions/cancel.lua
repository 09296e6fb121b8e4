-- Cancelling a purchase. The step has the `cause`.
local STATUS, KIND, fields = require('lib/format/status'), require('lib/format/kind'), require('lib/format/fields')

local cancel = {}

function cancel.now(tx, purchase, step, reason)
  local notes = require('lib/actions/reasons').notes(tx, purchase, step, reason)
  if purchase.status == STATUS.WAITING then require('lib/queue/waiting').leave(tx, purchase) end
  step.asField = step.asField or fields.of('cause', step.cause)
  purchase.extra = purchase.extra .. step.asField
  require('lib/ledger').move(tx, purchase, STATUS.CANCELLED, KIND.CANCELLED, notes)
end

function cancel.again() end

return cancel
