-- Applies a page of events, if the sale still stands where the page begins. Answers a row if it did.
-- sql/apply-history.sql then follows, in the same transaction.
-- $1-$4: the old bookmark. $5-$6: the new one. $7-$12: the rules, all null if unchanged. $13-$15: changes to totals.
-- Then an array for each column of the purchases, and of their items. $32: the purchases whose cart changed.
WITH sale AS (
  UPDATE stockade.sales SET
    seq = $5,
    seq_digest = $6,
    filled_seq = $5,
    filled_digest = $6,
    paused = coalesce($7::boolean, paused),
    opens_at = CASE WHEN $7 IS NULL THEN opens_at ELSE $8 END,
    closes_at = CASE WHEN $7 IS NULL THEN closes_at ELSE $9 END,
    limit_per_buyer = CASE WHEN $7 IS NULL THEN limit_per_buyer ELSE $10 END,
    hold_seconds = coalesce($11, hold_seconds),
    max_hold_seconds = coalesce($12, max_hold_seconds),
    stock = stock + $13 + $14 + $15,
    available = available + $13,
    held = held + $14,
    sold = sold + $15
  WHERE id = $1 AND created_at = $2 AND seq = $3 AND seq_digest = $4 AND filled_seq >= $3 AND stopped_reason IS NULL
  RETURNING id, created_at
), purchases AS (
  INSERT INTO stockade.purchases (
    sale, sale_created_at, id, status, buyer, reference, payment_reference,
    created_at, updated_at, expires_at, confirmed_at, seq, held_at)
  SELECT * FROM sale, unnest(
    $16::text[], $17::text[], $18::text[], $19::text[], $20::text[],
    $21::timestamptz[], $22::timestamptz[], $23::timestamptz[], $24::timestamptz[], $25::bigint[],
    $26::timestamptz[])
  ON CONFLICT (sale, sale_created_at, id) DO UPDATE SET
    status = excluded.status,
    payment_reference = excluded.payment_reference,
    updated_at = excluded.updated_at,
    expires_at = excluded.expires_at,
    confirmed_at = excluded.confirmed_at,
    seq = excluded.seq,
    held_at = excluded.held_at
), items AS (
  INSERT INTO stockade.purchase_items (sale, sale_created_at, purchase, sku, quantity, refunded, restocked)
  SELECT * FROM sale, unnest($27::text[], $28::text[], $29::bigint[], $30::bigint[], $31::bigint[])
  ON CONFLICT (sale, sale_created_at, purchase, sku) DO UPDATE SET
    quantity = excluded.quantity,
    refunded = excluded.refunded,
    restocked = excluded.restocked
), dropped_lines AS (
  DELETE FROM stockade.purchase_items
  WHERE sale = $1 AND sale_created_at = $2 AND purchase = ANY ($32::text[]) AND EXISTS (TABLE sale)
    AND (purchase, sku) NOT IN (SELECT * FROM unnest($27::text[], $28::text[]))
)
TABLE sale
