-- Decides a batch of purchases, and gives each that is granted its units under its token.
--
-- The requests come in runs, each with one order and one wish (lib/purchasing).
-- ARGV: a byte for each run, which is its number of requests; each request's lot in 6 bytes; each run's order and
--   wish; the ids; the bodies of the records; then each request's owners.
-- Reply: 'ok', now, the feed's mark, then pairs of a number of requests and their answer, which is one of
--   {'sold', which of its carts each got, what is then available of each item that this cart takes}
--   {'joined', the outlook of the first (lib/queue/outlook)}
--   a purchase that the request repeats (lib/replays), or a refusal
-- The reply ends early when the call has done its share of work.
local transaction, hash, purchasing = require('lib/transaction'), require('lib/hash'), require('lib/purchasing')

local tx, refusal = transaction.begin()
if not tx then return refusal end

local runs, count = ARGV[1], #ARGV[2] / 6
local firstId = 3 + 2 * #runs
local request = { index = 1, lots = ARGV[2], id = firstId, body = firstId + count, owner = firstId + 2 * count,
  ownerCount = 0 }
-- A record or an owner that these do not find is new.
local lastIdRead = hash.prefetch(tx, tx.records, ARGV, request.id, request.body - 1)
local lastOwnerRead = hash.prefetch(tx, tx.owners, ARGV, request.owner, #ARGV)
local reply = { 'ok', now, '' }

-- Answers up to `most` requests of a run. False if the call may not go on.
local function answerRun(order, wish, most)
  request.ownerCount = order.ownerCount
  while most > 0 do
    local read = math.min(most, lastIdRead + 1 - request.id)
    if order.ownerCount > 0 then
      read = math.min(read, math.floor((lastOwnerRead + 1 - request.owner) / order.ownerCount))
    end
    if read < 1 or request.index > 1 and tx.work >= tx.budget then return false end

    local answer, done = purchasing.decide(tx, order, wish, request, read)
    while answer[1] == 'limit-exceeded' and require('lib/expiry').liftsLimit(tx, answer) do
      answer, done = purchasing.decide(tx, order, wish, request, read)
    end
    if not done then
      local isNew = require('lib/creation').isNew
      done = 1
      while done < read and isNew(tx, request, done) do done = done + 1 end
    end
    reply[#reply + 1], reply[#reply + 2], most = done, answer, most - done
    request.index, request.id, request.body = request.index + done, request.id + done, request.body + done
    request.owner = request.owner + done * order.ownerCount
  end
  return true
end

local orders, carts = {}, require('lib/carts')
for run = 1, #runs do
  local packed = ARGV[1 + 2 * run]
  orders[packed] = orders[packed] or purchasing.order(tx, packed)
  if not answerRun(orders[packed], carts.of(tx, ARGV[2 + 2 * run]), string.byte(runs, run)) then break end
end

transaction.commit(tx)
if tx.waitingAnswers then require('lib/answers').addOutlooks(tx) end
reply[3] = tx.mark
return reply
