-- What a call does for a sale's queue before and after its own work: the draw, the queue's end, and turns.
--
-- `tx.queue` has
--   generation: the bytes that begin every live member. lines, changes: see lib/queue/line.
--   entered: see lib/queue/waiting. groupsOf, active, wakesRead: see lib/queue/offers.
--   isBehind: more is due than this call may do, so the sweeper is called for the rest.
local WAITING = require('lib/format/status').WAITING

local queue = {}

function queue.open(tx)
  tx.queue = { generation = struct.pack('>I3', tx.counts.generation), changes = tx.queue and tx.queue.changes or {},
    lines = {}, entered = {}, groupsOf = {}, active = {}, wakesRead = 0, isBehind = false }
end

-- Lots are worked out on joining, so the draw itself only records the moment, and reveals the seed.
local function draw(tx)
  local seeds = tx.seeds or redis.call('HGET', require('lib/keys').sale, 'seeds')
  tx.counts.drawnAt = now
  require('lib/feed').appendOfSale(tx, require('lib/format/kind').QUEUE_DRAWN,
    require('lib/format/fields').of('seed', string.sub(seeds, -32)))
end

local function anybodyWaits(tx) return tx.counts[WAITING] > tx.counts.ended end

-- Does what is due, until the call's work reaches `most`.
function queue.catchUp(tx, most)
  local counts = tx.counts
  if not tx.queue then queue.open(tx) end
  if counts.drawnAt == 0 and tx.terms.state == 'open' then draw(tx) end
  if now >= tx.terms.endsAt and anybodyWaits(tx) then
    counts.generation, counts.ended = counts.generation + 1, counts[WAITING]
    queue.open(tx)
  end
  if tx.queue.isBehind then return end
  local hasGivenAll = not anybodyWaits(tx) or require('lib/queue/turns').give(tx, most)
  local hasClearedAll = counts.ended == 0 or require('lib/queue/ending').clear(tx, most)
  tx.queue.isBehind = not (hasGivenAll and hasClearedAll)
end

function queue.flush(tx)
  if tx.terms.queue then queue.catchUp(tx, tx.budget) end
  if tx.queue.isBehind then require('lib/deadlines').at(tx, tx.dueSince or now) end
  if anybodyWaits(tx) then require('lib/queue/offers').flush(tx) end
  if next(tx.queue.changes) then require('lib/queue/line').flush(tx) end
end

return queue
