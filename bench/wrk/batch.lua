-- Sends batches of purchases, and counts the status of each entry. shop.lua lists the parameters.
--   wrk -t1 -c4 -d10s -s bench/wrk/batch.lua http://127.0.0.1:8080/v1/sales/demo/batch -- key=KEY sku=shoe batch=64
-- luacheck: globals setup init request response done
local shop = dofile(debug.getinfo(1, 'S').source:match('^@(.-)[^/]*$') .. 'shop.lua')

setup, init, request, done = shop.setup, shop.init, shop.batch, shop.done

-- Every result begins with its status. Parsing the JSON would cost more than the service spends on writing it.
function response(status, _, body)
  if status ~= 200 then return shop.count(status) end
  local _, at = body:find('{"status":', 1, true)
  while at do
    shop.count(tonumber(body:sub(at + 1, at + 3)))
    _, at = body:find('},{"status":', at, true)
  end
end
