-- Removes what a sale knows of a follower.
-- ARGV: the follower's id.
local refusal = require('lib/sale').refusal
if refusal then return refusal end

require('lib/follower').forget(ARGV[1])
return { 'ok' }
