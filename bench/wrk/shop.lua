-- What the wrk scripts share: their parameters, a new buyer per purchase, and a tally of the answers.
-- Parameters follow "--" as name=value: key (a shop key; default $STOCKADE_KEY), sku (default shoe),
-- skus=N, which spreads the purchases over the SKUs <sku>1 to <sku>N, and batch=N (default 64), for batch.lua.
-- luacheck: globals wrk tally
local shop = {}
local threads = {}
local options = { key = os.getenv('STOCKADE_KEY') or '', sku = 'shoe', skus = '1', batch = '64' }
local skus, batch, prefix, head
local buyers = 0

function shop.setup(thread)
  threads[#threads + 1] = thread
end

-- Tells this thread's buyers from those of other threads and of earlier runs.
local function randomPrefix()
  local random = assert(io.open('/dev/urandom', 'rb'))
  local bytes = random:read(4)
  random:close()
  return string.format('%02x%02x%02x%02x', bytes:byte(1, 4))
end

local function refuse(message)
  io.stderr:write(message, '\n')
  os.exit(2)
end

local function positive(name)
  return tonumber(options[name]:match('^[1-9]%d*$')) or refuse(name .. ' must be a whole number, 1 or more.')
end

function shop.init(args)
  for _, argument in ipairs(args) do
    local name, value = argument:match('^(%a+)=(.*)$')
    if not options[name] then refuse('The parameters are key=KEY, sku=SKU, skus=N and batch=N.') end
    options[name] = value
  end
  skus, batch = positive('skus'), positive('batch')
  options.sku = options.sku:gsub('[\\"]', '\\%0')
  prefix = randomPrefix()
  head = ' HTTP/1.1\r\nHost: ' .. wrk.headers.Host .. '\r\nContent-Type: application/json\r\n'
  if options.key ~= '' then head = head .. 'Authorization: Bearer ' .. options.key .. '\r\n' end
  tally = {} -- Global, for shop.done to read.
end

-- Cheaper than wrk.format, which matters where wrk shares its cores with the service.
function shop.post(path, headers, body)
  return 'POST ' .. path .. head .. headers .. 'Content-Length: ' .. #body .. '\r\n\r\n' .. body
end

-- A new buyer, whose name is also the idempotency key, and the body of their purchase.
local function order()
  buyers = buyers + 1
  local buyer = string.format('%s%08x', prefix, buyers)
  local sku = skus > 1 and options.sku .. math.random(skus) or options.sku
  return buyer, '{"buyer":"' .. buyer .. '","items":[{"sku":"' .. sku .. '","quantity":1}]}'
end

function shop.purchase()
  local key, body = order()
  return shop.post(wrk.path, 'Idempotency-Key: ' .. key .. '\r\n', body)
end

function shop.batch()
  local entries = {}
  for i = 1, batch do
    local key, body = order()
    entries[i] = '{"action":"buy","key":"' .. key .. '","body":' .. body .. '}'
  end
  return shop.post(wrk.path, '', '{"requests":[' .. table.concat(entries, ',') .. ']}')
end

function shop.count(status)
  tally[status] = (tally[status] or 0) + 1
end

-- Ends wrk's report with one line of JSON, since wrk itself does not tell a 201 from a 200.
function shop.done(summary, latency)
  local totals, statuses = {}, {}
  for _, thread in ipairs(threads) do
    for status, count in pairs(thread:get('tally')) do totals[status] = (totals[status] or 0) + count end
  end
  for status, count in pairs(totals) do statuses[#statuses + 1] = string.format('"%d":%d', status, count) end
  table.sort(statuses)
  local errors = summary.errors
  print(string.format('{"seconds":%.3f,"statuses":{%s},"socketErrors":%d,"p50Millis":%.3f,"p99Millis":%.3f}',
    summary.duration / 1e6, table.concat(statuses, ','), errors.connect + errors.read + errors.write + errors.timeout,
    latency:percentile(50) / 1e3, latency:percentile(99) / 1e3))
end

return shop
