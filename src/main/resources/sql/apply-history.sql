-- Writes a page's events, and what they did to the items and the rules. The transaction has locked the sale's row.
-- $1-$2: the sale and its creation time. $3: the events, as the API shows them. $4: the rules' event, if they changed.
-- Then arrays for the items: SKU; changes to available, held, sold and wanted; whether the limit is set, and to what;
-- and for a new item, its uses.
WITH events AS (
  INSERT INTO stockade.events (sale, sale_created_at, seq, at, type, purchase, actor, reason, event)
  SELECT $1::text, $2::timestamptz, (event->'seq')::bigint, (event->>'at')::timestamptz, event->>'type',
    event->'purchase'->>'id', event->>'actor', event->>'reason', event
  FROM unnest($3::text[]::jsonb[]) AS event
  ON CONFLICT DO NOTHING
), rules AS (
  UPDATE stockade.sales SET rules = ($4::text::jsonb->'sale') - 'items'
  WHERE id = $1::text AND created_at = $2::timestamptz AND $4::text IS NOT NULL
)
INSERT INTO stockade.items (sale, sale_created_at, sku, stock, available, held, sold, wanted, limit_per_buyer, uses)
SELECT $1, $2, change.sku, change.available + change.held + change.sold, change.available, change.held, change.sold,
  change.wanted,
  CASE WHEN change.sets_limit THEN change.limit_per_buyer ELSE item.limit_per_buyer END,
  coalesce(change.uses, '[]')
FROM unnest(
    $5::text[], $6::bigint[], $7::bigint[], $8::bigint[], $9::bigint[], $10::boolean[], $11::bigint[],
    $12::text[]::jsonb[]) AS change (sku, available, held, sold, wanted, sets_limit, limit_per_buyer, uses)
  LEFT JOIN stockade.items AS item ON (item.sale, item.sale_created_at, item.sku) = ($1, $2, change.sku)
ON CONFLICT (sale, sale_created_at, sku) DO UPDATE SET
  stock = items.stock + excluded.stock,
  available = items.available + excluded.available,
  held = items.held + excluded.held,
  sold = items.sold + excluded.sold,
  wanted = items.wanted + excluded.wanted,
  limit_per_buyer = excluded.limit_per_buyer
