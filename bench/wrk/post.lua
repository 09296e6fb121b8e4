-- Posts the same JSON again and again, with no key.
--   wrk -c256 -d10s -s bench/wrk/post.lua http://127.0.0.1:8081/join/demo -- '{"pass":"bad","items":[{"sku":"shoe"}]}'
-- luacheck: globals wrk setup init request response done
local shop = dofile(debug.getinfo(1, 'S').source:match('^@(.-)[^/]*$') .. 'shop.lua')
local post

setup, response, done = shop.setup, shop.count, shop.done

function init(args)
  shop.init({ 'key=' })
  post = shop.post(wrk.path, '', args[1])
end

function request() return post end
