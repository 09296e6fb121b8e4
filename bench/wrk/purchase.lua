-- Buys one unit per request, each with a new buyer and idempotency key. shop.lua lists the parameters.
--   wrk -c256 -d10s -s bench/wrk/purchase.lua http://127.0.0.1:8080/v1/sales/demo/purchases -- key=KEY sku=shoe
-- luacheck: globals setup init request response done
local shop = dofile(debug.getinfo(1, 'S').source:match('^@(.-)[^/]*$') .. 'shop.lua')

setup, init, request, response, done = shop.setup, shop.init, shop.purchase, shop.count, shop.done
