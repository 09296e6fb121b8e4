-- Expires some overdue holds, and hands out some turns.
-- Reply: 'ok', 1 if more may be due, and how late the oldest hold and the oldest turn were in milliseconds (-1 for
--   none).
local sale, transaction = require('lib/sale'), require('lib/transaction')

local sweep
local refusal = transaction.run(function() sweep = require('lib/expiry').sweep() end)
if refusal then return refusal end

local function lag(since) return since and now - since or -1 end
local turnsAreLeft = sale.rules.queue and require('lib/queue/turns').areLeft
return { 'ok', (sweep.unfinished or turnsAreLeft) and 1 or 0, lag(sweep.holdsDueSince), lag(sweep.turnsDueSince) }
