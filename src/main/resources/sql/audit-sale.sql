-- A sale's row, under the API's names. Parameters: the sale and its creation time.
SELECT paused, opens_at AS "opensAt", closes_at AS "closesAt", limit_per_buyer AS "limitPerBuyer",
  hold_seconds AS "holdSeconds", max_hold_seconds AS "maxHoldSeconds", stock, available, held, sold,
  rules, seq, filled_seq AS "filledSeq", stopped_reason AS "stoppedReason"
FROM stockade.sales
WHERE id = ? AND created_at = ?
