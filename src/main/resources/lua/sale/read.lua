-- Reads a sale.
-- ARGV: the version of the catalogue that the sender has ('none' if it wants none), then 'all' or the items' positions.
-- Reply: a snapshot (lib/snapshot).
local tx, refusal = require('lib/transaction').open()
if not tx then return refusal end
return require('lib/snapshot')(tx.mark, ARGV[1] ~= 'none' and ARGV[1], ARGV[2])
