-- Answers that show a purchase: {word, id, record}, and where it is a success and the purchase waits, its outlook.
local WAITING = require('lib/format/status').WAITING

local answers = {}

function answers.withRecord(tx, word, purchase)
  local answer = { word, purchase.id, tx.records.values[purchase.id] }
  tx.work = tx.work + 1 + #answer[3] / 400
  if purchase.status == WAITING and (word == 'found' or word == 'known') then
    -- Its outlook takes two counts in the queue for each item, and is paid for now.
    tx.work = tx.work + 2 * #require('lib/carts').of(tx, purchase.carts)
    tx.waitingAnswers = tx.waitingAnswers or {}
    table.insert(tx.waitingAnswers, answer)
  end
  return answer
end

-- After the commit, when the queue can be counted. A purchase may have had its turn meanwhile.
function answers.addOutlooks(tx)
  for _, answer in ipairs(tx.waitingAnswers) do
    answer[3] = tx.records.values[answer[2]]
    if string.byte(answer[3]) == WAITING then
      answer[4], answer[5], answer[6] = require('lib/queue/outlook').of(tx, answer[2], answer[3])
    end
  end
end

return answers
