-- Asks for the status of waiting purchases, one after another. The file has a waitUrl's path on each line.
--   wrk -c256 -d10s -s bench/wrk/poll.lua http://127.0.0.1:8080/ -- wait-urls.txt
-- luacheck: globals wrk setup init request response done
local shop = dofile(debug.getinfo(1, 'S').source:match('^@(.-)[^/]*$') .. 'shop.lua')
local polls, last = {}, 0

setup, response, done = shop.setup, shop.count, shop.done

function init(args)
  shop.init({})
  local rest = '/status HTTP/1.1\r\nHost: ' .. wrk.headers.Host .. '\r\n\r\n'
  for path in io.lines(args[1]) do polls[#polls + 1] = 'GET ' .. path .. rest end
  -- So that short runs do not all ask for the same few.
  math.randomseed(os.time())
  last = math.random(#polls)
end

function request()
  last = last % #polls + 1
  return polls[last]
end
