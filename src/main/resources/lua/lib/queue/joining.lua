-- Lets requests that cannot be served now join the queue. It takes and answers what lib/purchasing's `decide` does.
local waiting, creation = require('lib/queue/waiting'), require('lib/creation')
local WAITING = require('lib/format/status').WAITING

local function isWaiting(tx, buyer)
  local value = tx.owners.values[buyer]
  local latestJoin = value and string.sub(require('lib/owners').idsOf(value), 1, 16)
  return latestJoin and latestJoin ~= '' and require('lib/ledger').find(tx, latestJoin).status == WAITING
end

return function(tx, order, wish, request, most)
  if now >= tx.terms.joinClosesAt or now >= tx.terms.endsAt then return { 'queue-closed' } end
  if isWaiting(tx, ARGV[request.owner]) then return { 'already-waiting' }, 1 end
  if REDIS_IS_FULL then return { 'redis-full' } end

  local round, seq, lots = waiting.round(tx), tx.seq, request.lots
  local isDrawn, lotAt, unpackBytes = round % 2 == 0, 6 * request.index - 5, struct.unpack
  -- After the draw a newcomer is last, so nobody needs counting.
  local shown, left, isSoldOut = require('lib/queue/places').shownCart(wish)
  local ahead = -1
  for _, line in ipairs(isDrawn and shown or {}) do
    ahead = math.max(ahead, tx.counts.ended > 0 and require('lib/queue/ending').newcomersFor(tx, line.item)
      or line.item.waiters)
  end

  local stand = waiting.entrance(tx, wish, round)
  order.joinDraft = order.joinDraft or creation.draft(tx, WAITING, '', order.notes)
  local made = creation.make(tx, order.joinDraft, wish, request, most, function(id, offset)
    return stand(id, isDrawn and seq + 1 + offset or unpackBytes('>I6', lots, lotAt + 6 * offset))
  end)
  waiting.want(tx, wish, made)
  tx.counts.joined = tx.counts.joined + made
  return { 'joined', ahead, left, isSoldOut }, made
end
