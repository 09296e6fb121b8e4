-- Starts a sale's migration, or joins the one under way. From the start on, released instances refuse the sale.
-- ARGV: the runner's id, the progress of a migration that has done nothing.
-- Reply: 'done' if there is nothing to migrate. Or 'busy' and the events that are left, if another runner is at work.
--   Or 'ok', the events that are left, the progress, and the old rules, seed and items.
local keys, run, FORMAT = require('lib/keys'), require('migration/lib/run'), require('lib/sale').FORMAT

local version, terms, progress, rules, seed = unpack(redis.call('HMGET', keys.sale, 'version', 'terms', 'migration',
  'rules', 'seed'))
if not version or terms or tonumber(version) > FORMAT then return { 'done' } end

if tonumber(version) < FORMAT then
  run.checkMayTrim()
  progress = ARGV[2]
  -- Owners and places are rebuilt from the records, so the old ones can make room at once.
  redis.call('UNLINK', run.old.buyers, run.old.queue, keys.stock, keys.records, keys.owners, keys.events, keys.lanes,
    keys.catalogue, keys.index)
  redis.call('HSET', keys.sale, 'version', FORMAT, 'migration', progress)
  for _, key in ipairs({ keys.records, keys.owners, keys.index }) do redis.call('HSET', key, '', '') end
  redis.call('ZADD', keys.lanes, 0, '')
end
if not progress then return redis.error_reply('ERR The sale has neither terms nor a migration under way') end

local left = redis.call('LLEN', run.old.feed)
if not run.lease() then return { 'busy', left } end
return { 'ok', left, progress, rules, seed or '', redis.call('HGETALL', run.old.items) }
