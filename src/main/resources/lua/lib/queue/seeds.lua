-- The secret seeds of a queue's draws. The field `seeds` has 32 characters for each draw so far.
local keys = require('lib/keys')

local MOST_DRAWS, NEVER_DRAWN = 32000, string.rep('-', 32)
local seeds = {}

local function stored() return redis.call('HGET', keys.sale, 'seeds') or '' end

local function set(tx, all)
  tx.seeds = all
  require('lib/transaction').set(tx, 'seeds', all)
end

-- A round must fit in two bytes, and not begin with 255.
function seeds.refusal(tx)
  return tx.counts.draw >= MOST_DRAWS and { 'invalid-request', 'the sale has had ' .. MOST_DRAWS .. ' draws, the most' }
end

function seeds.prepareDraw(tx, seed)
  tx.counts.draw, tx.counts.drawnAt = tx.counts.draw + 1, 0
  set(tx, stored() .. seed)
end

-- For a queue that is removed. A seed that is still secret is never revealed.
function seeds.discard(tx)
  if tx.counts.drawnAt == 0 then set(tx, string.sub(stored(), 1, -33) .. NEVER_DRAWN) end
end

return seeds
