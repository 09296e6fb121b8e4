-- Checks what lib/queue/offers relies on to reach a lane: it is parked no later than its head, in a group that either
-- cannot be served now, or has an offer no later than that head, or belongs to an item that is awake.
-- Hints move without any event, so this check must be done within one call.
local key, carts = require('lib/keys').lanes, require('lib/carts')

local GROUP, GROUP_LENGTH, ORDER_LENGTH, CART_AT, MOST_LOOKS = '>I2I6', 8, 8, 7, 2000

-- Whether a line has a hint for something at this order. With `orEarlier`, one too far back to find counts as there.
local function hasHint(tx, prefix, order, subject, orEarlier)
  local exact = '[' .. prefix .. order .. subject
  tx.work = tx.work + 2
  if not orEarlier then return redis.call('ZLEXCOUNT', key, exact, exact) == 1 end
  local hints = redis.call('ZRANGE', key, exact, '[' .. prefix, 'BYLEX', 'REV', 'LIMIT', 0, MOST_LOOKS)
  tx.work = tx.work + #hints / 4
  for _, hint in ipairs(hints) do
    if string.sub(hint, #prefix + ORDER_LENGTH + 1) == subject then return true end
  end
  return #hints == MOST_LOOKS
end

local function isAwake(tx, line)
  tx.work = tx.work + #tx.wakes / GROUP_LENGTH / 4
  for at = 1, #tx.wakes, GROUP_LENGTH do
    local position, from = struct.unpack(GROUP, tx.wakes, at)
    if position == line.item.position and from <= line.taken then return true end
  end
  return false
end

local function isReachable(tx, generation, cart, order, orEarlier)
  for _, line in ipairs(cart) do
    local group, item = struct.pack(GROUP, line.item.position, line.taken), line.item
    if hasHint(tx, generation .. 'g' .. group, order, cart.bytes, orEarlier) and (line.taken > item.available
      or item.paused == 1 or hasHint(tx, generation .. 'o', order, group, true) or isAwake(tx, line)) then
      return true
    end
  end
  return false
end

-- Answers the id of the lane's head if no turn can reach it. A lane of a queue that has ended gets no turns.
return function(tx, prefix)
  local generation = struct.pack('>I3', tx.counts.generation)
  local head = string.sub(prefix, 1, #generation) == generation
    and redis.call('ZRANGE', key, '[' .. prefix, '(' .. prefix .. '\255', 'BYLEX', 'LIMIT', 0, 1)[1]
  if not head then return end
  local cart, order = carts.of(tx, string.sub(prefix, CART_AT)), string.sub(head, #prefix + 1, #prefix + ORDER_LENGTH)
  return not (isReachable(tx, generation, cart, order, false) or isReachable(tx, generation, cart, order, true))
    and string.sub(head, #prefix + ORDER_LENGTH + 1)
end
