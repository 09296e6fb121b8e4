-- Expires some overdue holds, and does some of what the queue has due.
-- Reply: 'ok', now, '', 1 if more may be due, how late the oldest hold and the oldest turn were in milliseconds (-1 for
--   none), and 1 if the sale is due for deletion.
local transaction = require('lib/transaction')

local DELETION_RETRY_MILLIS = 1000

local tx, refusal = transaction.begin()
if not tx then return refusal end

-- A sale with a queue needs the rest of the call for turns.
local most = tx.queue and tx.work + tx.budget / 2 or tx.budget
local hasMore, holdsSince, othersSince = require('lib/expiry').sweep(tx, most)
tx.dueSince = othersSince
local isDeletionDue = now >= tx.terms.deleteAt
if isDeletionDue and othersSince then require('lib/deadlines').at(tx, now + DELETION_RETRY_MILLIS) end
transaction.commit(tx)

local function lag(since) return since and now - since or -1 end
return { 'ok', now, '', (hasMore or tx.queue and tx.queue.isBehind) and 1 or 0, lag(holdsSince),
  lag(tx.queue and othersSince), isDeletionDue and 1 or 0 }
