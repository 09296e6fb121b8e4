-- Sets refused events aside, and puts later events behind those of their subject that are set aside already.
-- ARGV: a bookmark at or after the events, the follower's id, the copy's own, the lease in milliseconds. Then for each
--   subject: the subject, the status that refused its first event ('' if none did), and its seqs in order.
-- Reply: 'ok', 1 if the copy may go on, then the subjects whose events are now set aside.
local follower, setAside = require('lib/follower'), require('follow/lib/set-aside')
local bookmark, refusal = require('lib/bookmark').read(unpack(ARGV, 1, 3))
if not bookmark then return refusal end

-- An endpoint that refuses everything must not fill Redis. Past this, refused events wait in the feed.
local MOST_EVENTS = 100000

local id = ARGV[4]
if not bookmark.intact or not follower.lease(id, ARGV[5], tonumber(ARGV[6])) then return { 'ok', 0 } end

local _, count = setAside.progress(id)
local reply, added = { 'ok', 1 }, 0
for i = 7, #ARGV, 3 do
  local subject, status = ARGV[i], ARGV[i + 1]
  local entry = setAside.get(id, subject)
  if not entry and status ~= '' and count + added < MOST_EVENTS then
    entry = { subject = subject, status = status, since = now, due = now + setAside.LEAST_WAIT_MILLIS }
  end
  if entry then
    -- Seqs up to the last one here were read before a restart. Each is in the entry or was delivered.
    local seqs, last = { entry.seqs }, entry.seqs and tonumber(string.match(string.sub(entry.seqs, -20), '%d+$')) or 0
    for seq in string.gmatch(ARGV[i + 2], '%d+') do
      if tonumber(seq) > last then seqs[#seqs + 1], added = seq, added + 1 end
    end
    entry.seqs = table.concat(seqs, ',')
    setAside.put(id, entry)
    reply[#reply + 1] = subject
  end
end
setAside.changeCount(id, added)
return reply
