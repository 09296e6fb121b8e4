-- Cancels those who still waited when the queue ended. That can take many calls, and the queue may reopen meanwhile.
-- So its end starts a new generation, and whatever belongs to an earlier one is cleared away.
local places = require('lib/queue/places')

local QUEUE_ENDED, RUN = { cause = 'queue-ended' }, 100
local ending, current = {}, {}

function ending.cancelIfEnded(tx, purchase)
  if struct.unpack('>I3', purchase.place) == tx.counts.generation then return end
  tx.counts.ended = tx.counts.ended - 1
  require('lib/actions/cancel').now(tx, purchase, QUEUE_ENDED, '')
end

-- How many wait for an item in the queue that has reopened. The item's own count still includes those yet to be
-- cancelled. A turn that this very call has given is not yet taken off.
function ending.newcomersFor(tx, item)
  local count = 0
  for _, name in ipairs({ places.plainLaneName(item), places.tailName(item) }) do
    local l = require('lib/queue/line').of(tx, tx.queue.generation .. name)
    count = count + #l.fresh + #l.added
      + redis.call('ZLEXCOUNT', require('lib/keys').lanes, '[' .. l.prefix, '(' .. l.prefix .. '\255')
  end
  tx.work = tx.work + 2
  return count
end

-- Goes on until the call's work reaches `most`. Answers whether it got to the end.
-- It is not called again once nobody is left to cancel, so the next end may meet hints before its own lanes.
function ending.clear(tx, most)
  local queue, kindAt = tx.queue, places.GENERATION_LENGTH + 1
  while tx.work < most do
    local members = redis.call('ZRANGE', require('lib/keys').lanes, '(' .. (queue.clearedUpTo or ''),
      '(' .. queue.generation, 'BYLEX', 'LIMIT', '0', RUN)
    local ids, idOf = {}, {}
    for i, member in ipairs(members) do
      idOf[i] = string.sub(member, kindAt, kindAt) == places.LANE and string.sub(member, -16)
      ids[#ids + 1] = idOf[i] or nil
    end
    require('lib/hash').prefetch(tx, tx.records, ids, 1, #ids)
    for i, member in ipairs(members) do
      if i > 1 and tx.work >= most then return false end
      if idOf[i] then require('lib/ledger').find(tx, idOf[i], current) end
      require('lib/queue/line').remove(tx, member)
      queue.clearedUpTo, tx.work = member, tx.work + 1
    end
    if #members < RUN then return true end
  end
  return false
end

return ending
