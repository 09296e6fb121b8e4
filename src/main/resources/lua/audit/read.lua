-- Reads a part of a sale as it is stored, for the deep audit. It writes nothing.
-- ARGV: the name of a reader below, then its arguments.
-- Reply: 'ok', now, '', the feed's last seq, and what the reader answers.
local keys, hash = require('lib/keys'), require('lib/hash')

local tx, refusal = require('lib/transaction').open()
if not tx then return refusal end

local MEMBERS, DEADLINES = 1000, 200
local name, readers = table.remove(ARGV, 1), {}

-- Takes the seq after which to read, and most events. Answers blocks (lib/blocks).
function readers.feed()
  local blocks = {}
  require('lib/blocks').readInto(blocks, tonumber(ARGV[1]), tonumber(ARGV[2]))
  return blocks
end

-- Takes 'records' or 'owners', a cursor and a count. Answers as HSCAN does.
function readers.scan() return redis.call('HSCAN', keys[ARGV[1]], ARGV[2], 'COUNT', ARGV[3]) end

-- Takes 'records' or 'owners', and fields. Answers the values ('' for none) of as many as the call's budget allows.
function readers.fields()
  return hash.copyInto({}, tx, tx[table.remove(ARGV, 1)], ARGV)
end

-- Takes a member of the queue. Answers some that follow it.
function readers.members()
  return redis.call('ZRANGE', keys.lanes, '(' .. ARGV[1], '+', 'BYLEX', 'LIMIT', 0, MEMBERS)
end

-- Takes members of the queue. Answers 1 for each that is there.
function readers.present()
  local counts = {}
  for i, member in ipairs(ARGV) do counts[i] = redis.call('ZLEXCOUNT', keys.lanes, '[' .. member, '[' .. member) end
  return counts
end

-- Takes the prefixes of lanes. For as many as the budget allows, answers the head's id if it is overlooked, or ''.
function readers.overlooked()
  local heads = {}
  for i, prefix in ipairs(ARGV) do
    if i > 1 and tx.work >= tx.budget then break end
    heads[i] = require('audit/lib/overlooked')(tx, prefix) or ''
  end
  return heads
end

-- Takes a time. Answers some later deadlines and their times: all that share a time, or none of them.
function readers.deadlines()
  local after = '(' .. ARGV[1]
  local some = redis.call('ZRANGE', keys.deadlines, after, '(inf', 'BYSCORE', 'LIMIT', 0, DEADLINES, 'WITHSCORES')
  return some[1] and redis.call('ZRANGE', keys.deadlines, after, some[#some], 'BYSCORE', 'WITHSCORES') or {}
end

return { 'ok', now, '', tx.seq, readers[name]() }
