-- The events that concern no purchase: a type, the time, and what the type adds. Each function answers the event and
-- its fields, as lib/feed's `append` takes them.
local rulesCodec, field = require('lib/format/rules'), require('lib/format/fields').encode

local CREATED, CHANGED, STOCK_CHANGED, QUEUE_DRAWN = 1, 2, 3, 5
local STOCK_LINE = '>sdBI6' -- SKU, delta, whether this created the item, its limit if so
local codec = {}

local function head(kind) return struct.pack('>BI6', kind, now) end

local function ofRules(kind, rules, items, actor)
  local fixed, fields = rulesCodec.encode(rules)
  return head(kind) .. fixed .. items, fields .. field('actor', actor)
end

-- `items`, and the fields of what they use, come packed by the sender.
function codec.created(rules, items, uses, actor)
  local event, fields = ofRules(CREATED, rules, items, actor)
  return event, fields .. uses
end

function codec.changed(rules, items, actor) return ofRules(CHANGED, rules, items, actor) end

-- Each change is {item, delta, isNew}.
function codec.stockChanged(changes, reason, actor)
  local lines, fields = {}, { field('actor', actor) }
  for i, change in ipairs(changes) do
    local item, isNew = change.item, change.isNew
    lines[i] = struct.pack(STOCK_LINE, item.sku, change.delta, isNew and 1 or 0, isNew and item.limit or 0)
    if isNew and item.uses then fields[#fields + 1] = field('uses:' .. item.sku, item.uses) end
  end
  return head(STOCK_CHANGED) .. struct.pack('>sI2', reason, #lines) .. table.concat(lines), table.concat(fields)
end

function codec.queueDrawn(seed) return head(QUEUE_DRAWN), field('seed', seed) end

return codec
