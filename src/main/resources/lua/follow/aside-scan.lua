-- Lists some of what a webhook has set aside.
-- ARGV: the follower's id, an HSCAN cursor, 1 to list only what is due and to put off the next look for that.
-- Reply: 'ok', saleCreatedAt, the next cursor, then for each entry { subject, status, since, due, first seq, how many
--   wait behind it }.
local setAside = require('follow/lib/set-aside')
local sale, refusal = require('lib/sale').find('')
if not sale then return refusal end

local id, onlyDue = ARGV[1], ARGV[3] == '1'
if onlyDue and ARGV[2] == '0' then setAside.retryAt(id, now + setAside.LEAST_WAIT_MILLIS) end

local cursor, entries = setAside.scan(id, ARGV[2])
local reply = { 'ok', sale.createdAt, cursor }
for _, entry in ipairs(entries) do
  if not onlyDue or entry.due <= now then
    local _, waiting = string.gsub(entry.seqs, ',', ',')
    reply[#reply + 1] = { entry.subject, entry.status, entry.since, entry.due, entry.first, waiting }
  end
end
return reply
