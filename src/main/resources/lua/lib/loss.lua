-- Notices that Redis has lost events that were acknowledged, and pauses the sale so that it does not sell them again.
--
-- A mark is the id of a block of the feed: its last seq, a dash, and its time in microseconds. Marks up to the time
-- in the field `settledAt` prove nothing, because the sale was deleted since, or their loss is already known.
local keys = require('lib/keys')

local loss = {}

local function timeOf(mark) return tonumber(string.match(mark, '%-(%d+)')) end

local function settledAt() return tonumber(redis.call('HGET', keys.sale, 'settledAt')) or 0 end

function loss.isLost(mark)
  return #redis.call('XRANGE', keys.events, mark, mark) == 0 and timeOf(mark) > settledAt()
end

-- For a sale that is not there. If it was lost, that is noted, so that any instance creates it again paused.
-- Answers whether this is news.
function loss.markIfLost(mark) return loss.isLost(mark) and redis.call('HSETNX', keys.sale, 'lost', '') == 1 end

-- The value for `settledAt` that settles all marks so far. One may come from a master whose clock ran ahead.
function loss.settling(mark)
  return string.format('%d', math.max(nowMicros, settledAt(), mark and mark ~= '' and timeOf(mark) or 0))
end

-- Makes a setup (lib/setup) a paused one. Rules and terms both begin with whether the sale is paused.
function loss.pausing(tx, new, mark)
  new.rules, new.terms, new.pausedBy = '\1' .. string.sub(new.rules, 2), '\1' .. string.sub(new.terms, 2), 'data-loss'
  require('lib/transaction').set(tx, 'settledAt', loss.settling(mark))
end

function loss.pause(tx, mark)
  local rules, terms, commitment = unpack(redis.call('HMGET', keys.sale, 'rules', 'terms', 'commitment'))
  local new = { rules = rules, terms = terms, commitment = commitment }
  loss.pausing(tx, new, mark)
  require('lib/setup').adopt(tx, require('lib/format/kind').SALE_CHANGED, '', new)
end

return loss
