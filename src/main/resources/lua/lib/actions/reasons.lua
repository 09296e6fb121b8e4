-- A reason is personal text, so it is not stored in its event. It is a field beside the record, named by the
-- purchase's id and a number from 1, and the event has the number.
local fields, hash = require('lib/format/fields'), require('lib/hash')

local reasons = {}

-- Stores a reason, if there is one and the purchase is not erased. Answers the notes for the step's event.
function reasons.notes(tx, purchase, step, reason)
  local extra = reason ~= '' and fields.decode(purchase.extra)
  if not extra or extra.erased then return step.notes or '' end
  local number = (extra.reasons or 0) + 1
  purchase.extra = fields.with(purchase.extra, { reasons = number })
  hash.set(tx.records, purchase.id .. number, reason)
  return (step.notes or '') .. fields.of('reason', number)
end

function reasons.erase(tx, purchase)
  for number = 1, tonumber(fields.decode(purchase.extra).reasons or 0) do
    hash.delete(tx.records, purchase.id .. number)
    tx.work = tx.work + 1
  end
end

return reasons
