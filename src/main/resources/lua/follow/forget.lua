-- Removes what a sale knows of a follower, a step at a time.
-- ARGV: the follower's id, a cursor ('0' at first).
-- Reply: 'ok', the next cursor ('0' when it is done).
local setAside = require('follow/lib/set-aside')
local sale, refusal = require('lib/sale').find('')
if not sale then return refusal end

local id = ARGV[1]
local cursor, entries = setAside.scan(id, ARGV[2])
for _, entry in ipairs(entries) do setAside.remove(id, entry) end
if cursor == '0' then
  setAside.forgetTotals(id)
  require('lib/follower').forget(id)
end
return { 'ok', cursor }
