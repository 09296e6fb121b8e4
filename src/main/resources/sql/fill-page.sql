-- Moves filled_seq over a page that a sink of schema 1 copied, if it still stands where the page begins. Answers a row
-- if it did, and sql/apply-history.sql then follows. It never passes seq, and reaches it only by the event copied there.
-- $1-$4: the old bookmark. $5-$6: the new one.
WITH sale AS (
  UPDATE stockade.sales SET filled_seq = $5, filled_digest = $6
  WHERE id = $1 AND created_at = $2 AND filled_seq = $3 AND filled_digest = $4 AND stopped_reason IS NULL
    AND ($5 < seq OR ($5 = seq AND $6 = seq_digest))
  RETURNING seq
), stragglers AS (
  -- Such a sink can commit a last page after the schema has changed.
  UPDATE stockade.purchases SET held_at = created_at
  WHERE sale = $1 AND sale_created_at = $2 AND held_at IS NULL AND $5 = (TABLE sale)
)
TABLE sale
