-- Once released, never edit this file. A change is a new file, and a higher Schema.VERSION.

ALTER TABLE stockade.sink ADD COLUMN installation text;

ALTER TABLE stockade.items
  ADD COLUMN name          text,
  ADD COLUMN paused        boolean NOT NULL DEFAULT false,
  ADD COLUMN capacity_only boolean NOT NULL DEFAULT false;

ALTER TABLE stockade.purchases
  ADD COLUMN cause        text,
  ADD COLUMN weight       bigint  NOT NULL DEFAULT 1,
  ADD COLUMN alternatives jsonb,
  ADD COLUMN choice       bigint,
  ADD COLUMN erased       boolean NOT NULL DEFAULT false,
  -- It leads from a purchase to its events. An index on events.purchase would slow the sink far more.
  ADD COLUMN event_seqs   bigint[] NOT NULL DEFAULT '{}';

UPDATE stockade.purchases AS p SET event_seqs = e.seqs
FROM (
  SELECT sale, sale_created_at, purchase, array_agg(seq ORDER BY seq) AS seqs FROM stockade.events GROUP BY 1, 2, 3) AS e
WHERE (p.sale, p.sale_created_at, p.id) = (e.sale, e.sale_created_at, e.purchase);

-- A sink of schema 1 could commit a last page, without held_at, after schema 2 had been applied.
UPDATE stockade.purchases SET held_at = created_at
WHERE held_at IS NULL AND (sale, sale_created_at) IN (SELECT id, created_at FROM stockade.sales WHERE filled_seq < seq);

-- Removes one purchase's personal text from every table, by their primary keys.
CREATE FUNCTION stockade.erase_purchase(sale text, sale_created_at timestamptz, id text) RETURNS void
LANGUAGE sql AS $$
  WITH purchase AS (
    UPDATE stockade.purchases AS p SET buyer = NULL, reference = NULL, payment_reference = NULL, erased = true
    WHERE (p.sale, p.sale_created_at, p.id) = ($1, $2, $3)
    RETURNING event_seqs
  )
  UPDATE stockade.events AS e SET
    reason = NULL,
    event = e.event || jsonb_build_object(
      'reason', NULL,
      'purchase',
      (e.event->'purchase') || '{"buyer": null, "reference": null, "paymentReference": null, "erased": true}')
  WHERE (e.sale, e.sale_created_at) = ($1, $2) AND e.seq = ANY ((TABLE purchase)::bigint[])
$$;
