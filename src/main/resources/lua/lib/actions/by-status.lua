-- What can be done to a purchase in each status: the contract's table. Anything else is a conflict.
--
-- An entry names a module of this folder and its function, so that a call loads only the actions that it uses. An
-- action takes the transaction, the purchase, the step and the request's text. It answers a refusal, or nothing.
local STATUS = require('lib/format/status')

local function confirming() return require('lib/actions/confirm') end
local function cancelling() return require('lib/actions/cancel') end
local function changing() return require('lib/actions/change') end
local function refunding() return require('lib/actions/refund') end
local function erasing() return require('lib/actions/erase') end

local ACTIONS = {
  confirm = { module = confirming, [STATUS.HELD] = 'held', [STATUS.CONFIRMED] = 'again', [STATUS.EXPIRED] = 'late' },
  extend = { module = confirming, [STATUS.HELD] = 'extend' },
  cancel = { module = cancelling, [STATUS.WAITING] = 'now', [STATUS.HELD] = 'now', [STATUS.EXPIRED] = 'now',
    [STATUS.CANCELLED] = 'again' },
  leave = { module = cancelling, [STATUS.WAITING] = 'now' },
  block = { module = cancelling, [STATUS.WAITING] = 'now', [STATUS.HELD] = 'now', [STATUS.CANCELLED] = 'again' },
  change = { module = changing, [STATUS.WAITING] = 'waiting', [STATUS.HELD] = 'held' },
  exchange = { module = changing, [STATUS.CONFIRMED] = 'confirmed' },
  refund = { module = refunding, [STATUS.CONFIRMED] = 'now', [STATUS.REFUNDED] = 'again' },
  erase = { module = erasing, [STATUS.CONFIRMED] = 'now', [STATUS.CANCELLED] = 'now', [STATUS.EXPIRED] = 'now',
    [STATUS.REFUNDED] = 'now' },
}

local function conflict(tx, purchase) return require('lib/answers').withRecord(tx, 'conflict', purchase) end

-- Answers the function that carries an action out in a status.
return function(name, status)
  local action = ACTIONS[name]
  return action[status] and action.module()[action[status]] or conflict
end
