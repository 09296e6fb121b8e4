-- Decides a batch of purchases, and gives each that is granted its units under its token.
--
-- ARGV: a byte for each request, which is the number of its order; its lot in 6 bytes, if any request may wait; the
--   number of orders; the orders (lib/purchasing); the ids; the bodies of the records; then each request's owners.
-- Reply: 'ok', now, the feed's mark, then for each request one of
--   which of its carts it got, from 0, and then what is available of each item that this cart takes
--   -1 if it has joined the queue, and then its outlook (lib/queue/outlook)
--   a list: a refusal, or the purchase that it repeats (lib/replays)
--   a number below -1, where minus that is the index in the reply of an earlier, equal list
-- The reply ends early when the call has done its share of work.
local transaction, hash, purchasing = require('lib/transaction'), require('lib/hash'), require('lib/purchasing')

local tx, refusal = transaction.begin()
if not tx then return refusal end

local args, orderOf, lots = ARGV, ARGV[1], ARGV[2]
local idsAfter = 3 + tonumber(args[3])
local bodiesAfter, firstOwner = idsAfter + #orderOf, idsAfter + 2 * #orderOf + 1
-- A record or an owner that these do not find is new.
local count = hash.prefetch(tx, tx.records, args, idsAfter + 1, bodiesAfter) - idsAfter
local lastOwnerRead = hash.prefetch(tx, tx.owners, args, firstOwner, #args)

local reply, orders, decide, byte = { 'ok', now, '' }, {}, purchasing.decide, string.byte
for i = 1, count do
  local number = byte(orderOf, i)
  orders[number] = orders[number] or purchasing.order(tx, args[3 + number])
  local order, id, body = orders[number], args[idsAfter + i], args[bodiesAfter + i]
  local nextOwner = firstOwner + order.ownerCount
  if i > 1 and (tx.work >= tx.budget or nextOwner > lastOwnerRead + 1) then break end

  local lot = order.mayWait and struct.unpack('>I6', lots, 6 * i - 5)
  local answer = decide(tx, reply, order, id, body, firstOwner, lot)
  while answer and answer[1] == 'limit-exceeded' and require('lib/expiry').liftsLimit(tx, answer) do
    answer = decide(tx, reply, order, id, body, firstOwner, lot)
  end
  if answer then
    local size = #reply + 1
    reply[size], answer.sentAs = answer.sentAs or answer, answer.sentAs or 1 - size
  end
  firstOwner = nextOwner
end

transaction.commit(tx)
if tx.waitingAnswers then require('lib/answers').addOutlooks(tx) end
reply[3] = tx.mark
return reply
