-- Tells whether a sale is worth searching for a term. A search asks every sale, so this opens no transaction.
-- ARGV: the term.
-- Reply: 'ok', the sale's creation time, the last seq indexed, and 0 if no event has the term. Or a refusal.
local buckets = require('index/lib/buckets')

local sale, refusal = require('lib/sale').find('')
if not sale then return refusal end

local through = buckets.through()
if through < sale.seq then return { 'ok', sale.createdAt, through, 1 } end
local seqs, reached = buckets.find(ARGV[1], 0, through, 1)
return { 'ok', sale.createdAt, through, (seqs[1] or reached < through) and 1 or 0 }
