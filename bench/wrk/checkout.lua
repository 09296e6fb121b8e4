-- Whole checkouts: confirms each purchase that it is granted, so the count of 200s is the count of checkouts.
--   wrk -c256 -d10s -s bench/wrk/checkout.lua http://127.0.0.1:8080/v1/sales/demo/purchases -- key=KEY sku=shoe
-- luacheck: globals wrk setup init request response done
local shop = dofile(debug.getinfo(1, 'S').source:match('^@(.-)[^/]*$') .. 'shop.lua')
local confirmations = {}

setup, init, done = shop.setup, shop.init, shop.done

function request()
  return table.remove(confirmations) or shop.purchase()
end

function response(status, _, body)
  shop.count(status)
  if status == 201 then
    local id, token = body:match('"id":%s*"(.-)"'), body:match('"token":%s*"(.-)"')
    table.insert(confirmations, shop.post(wrk.path .. '/' .. id .. '/confirm', '', '{"token":"' .. token .. '"}'))
  end
end
