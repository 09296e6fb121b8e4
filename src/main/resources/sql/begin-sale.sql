-- Applies a sale's first event, unless another sink has. Answers a row if it did.
-- sql/apply-history.sql then follows, in the same transaction.
-- Rows left from an earlier copy go, so that deleting a row of `sales` is all it takes to copy that sale again.
-- $1-$4: the new bookmark. $5-$10: the rules. $11: the stock.
WITH sale AS (
  INSERT INTO stockade.sales (
    id, created_at, seq, seq_digest, paused, opens_at, closes_at, limit_per_buyer, hold_seconds, max_hold_seconds,
    stock, available, held, sold, filled_seq, filled_digest)
  VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $11, 0, 0, $3, $4)
  ON CONFLICT DO NOTHING
  RETURNING id
), purchases AS (
  DELETE FROM stockade.purchases WHERE sale = $1 AND sale_created_at = $2 AND EXISTS (TABLE sale)
), lines AS (
  DELETE FROM stockade.purchase_items WHERE sale = $1 AND sale_created_at = $2 AND EXISTS (TABLE sale)
), items AS (
  DELETE FROM stockade.items WHERE sale = $1 AND sale_created_at = $2 AND EXISTS (TABLE sale)
), events AS (
  DELETE FROM stockade.events WHERE sale = $1 AND sale_created_at = $2 AND EXISTS (TABLE sale)
)
TABLE sale
