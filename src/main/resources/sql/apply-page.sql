-- Applies a page of events, if the sale still stands where the page begins. Answers a row if it did.
-- As one statement it is one transaction, and a sink that hangs cannot keep the sale's row locked.
-- $1-$4: the old bookmark. $5-$6: the new one. $7-$12: the rules, all null if unchanged. $13-$15: changes to totals.
-- Then an array for each column of the purchases, and of their items.
WITH sale AS (
  UPDATE stockade.sales SET
    seq = $5,
    seq_digest = $6,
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
  WHERE id = $1 AND created_at = $2 AND seq = $3 AND seq_digest = $4 AND stopped_reason IS NULL
  RETURNING id, created_at
), purchases AS (
  INSERT INTO stockade.purchases (
    sale, sale_created_at, id, status, buyer, reference, payment_reference,
    created_at, updated_at, expires_at, confirmed_at, seq)
  SELECT * FROM sale, unnest(
    $16::text[], $17::text[], $18::text[], $19::text[], $20::text[],
    $21::timestamptz[], $22::timestamptz[], $23::timestamptz[], $24::timestamptz[], $25::bigint[])
  ON CONFLICT (sale, sale_created_at, id) DO UPDATE SET
    status = excluded.status,
    payment_reference = excluded.payment_reference,
    updated_at = excluded.updated_at,
    expires_at = excluded.expires_at,
    confirmed_at = excluded.confirmed_at,
    seq = excluded.seq
), items AS (
  INSERT INTO stockade.purchase_items (sale, sale_created_at, purchase, sku, quantity, refunded, restocked)
  SELECT * FROM sale, unnest($26::text[], $27::text[], $28::bigint[], $29::bigint[], $30::bigint[])
  ON CONFLICT (sale, sale_created_at, purchase, sku) DO UPDATE SET
    refunded = excluded.refunded,
    restocked = excluded.restocked
)
TABLE sale
