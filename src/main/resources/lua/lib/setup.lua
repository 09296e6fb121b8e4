-- Changes to a sale's setup: its rules and its catalogue of items. Instances keep a copy of both, and pack their calls
-- by it. So each has a version, which changes with it.
local transaction, fields = require('lib/transaction'), require('lib/format/fields')

local VERSION = string.format('%d', nowMicros)
local setup = {}

-- Gives the sale new `rules`, `terms`, `commitment` and `pausedBy`, and records them with the event's other fields.
function setup.adopt(tx, kind, event, new)
  tx.terms = require('lib/format/terms')(new.terms)
  for _, name in ipairs({ 'rules', 'terms', 'commitment', 'pausedBy' }) do transaction.set(tx, name, new[name]) end
  transaction.set(tx, 'setup', VERSION)
  require('lib/feed').appendOfSale(tx, kind, event .. fields.of('rules', new.rules)
    .. fields.of('commitment', new.commitment ~= '' and new.commitment)
    .. fields.of('pausedBy', new.pausedBy ~= '' and new.pausedBy))
  -- The sweeper must come at these times, in case no request does.
  local terms, deadlines = tx.terms, require('lib/deadlines')
  if terms.queue and now < terms.opensAt then deadlines.at(tx, terms.opensAt) end
  if now < terms.endsAt and terms.endsAt < math.huge then deadlines.at(tx, terms.endsAt) end
  if terms.deleteAt < math.huge then deadlines.at(tx, math.max(now, terms.deleteAt)) end
end

-- Commits, and adds the `entries` of a request to the catalogue, if it has any. Lua never reads them.
function setup.commit(tx, request)
  if request.entries then
    transaction.set(tx, 'setup', VERSION)
    transaction.set(tx, 'catalogue', VERSION)
    transaction.set(tx, 'shares', request.shares and '1' or '')
  end
  transaction.commit(tx)
  if request.entries then redis.call('APPEND', require('lib/keys').catalogue, request.entries) end
end

return setup
