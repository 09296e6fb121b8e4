-- Ends a migration that has converted every event. With its terms, the sale is in format 3.
-- ARGV: see migration/lib/run, then named fields: the catalogue's `entries`, the latest `draw` and `drawnAt`, and the
--   sale's fields rules, terms, commitment, seeds, shares, seq and mark.
-- Reply: 'ok'.
local run, keys, codec = require('migration/lib/run'), require('lib/keys'), require('lib/format/counts')
local refusal = run.refusal()
if refusal then return refusal end

local strays = redis.call('HLEN', run.old.purchases) - redis.call('HEXISTS', run.old.purchases, '')
if strays > 0 then
  return redis.error_reply('ERR The sale is damaged: its feed lacks ' .. strays .. ' of its purchases')
end

local new, version = require('lib/format/fields').decode(ARGV[3]), string.format('%d', nowMicros)
local counts = codec.decode(redis.call('HGET', keys.sale, 'counts'))
counts.draw, counts.drawnAt = tonumber(new.draw), tonumber(new.drawnAt)

redis.call('SET', keys.catalogue, new.entries)
redis.call('HSET', keys.sale, 'rules', new.rules, 'commitment', new.commitment or '', 'pausedBy', '',
  'seeds', new.seeds, 'shares', new.shares and '1' or '', 'setup', version, 'catalogue', version, 'seq', new.seq,
  'mark', new.mark, 'counts', codec.encode(counts), 'terms', new.terms)
redis.call('HDEL', keys.sale, 'migration', 'seed', 'drawnAt', 'waiting', 'heldUsed')
run.endLease()
redis.call('UNLINK', run.old.items, run.old.purchases)
return { 'ok' }
