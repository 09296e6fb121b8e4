-- Adds what a page did to its items. Parameters: the sale, its creation time, and the changes as JSON.
WITH sale AS (SELECT ?::text AS id, ?::timestamptz AS created_at)
INSERT INTO stockade.items (
  sale, sale_created_at, sku, stock, available, held, sold, wanted, limit_per_buyer, uses, name, paused, capacity_only)
SELECT sale.id, sale.created_at, change.sku,
  change.available + change.held + change.sold, change.available, change.held, change.sold, change.wanted,
  next.limit_per_buyer, coalesce(next.uses, '[]'), next.name, next.paused IS TRUE, next.capacity_only IS TRUE
FROM sale
  CROSS JOIN json_to_recordset(?::json) AS change (
    sku text, available bigint, held bigint, sold bigint, wanted bigint, columns jsonb)
  LEFT JOIN stockade.items AS item
    ON (item.sale, item.sale_created_at, item.sku) = (sale.id, sale.created_at, change.sku)
  CROSS JOIN jsonb_populate_record(item, change.columns) AS next
ON CONFLICT (sale, sale_created_at, sku) DO UPDATE SET
  stock = items.stock + excluded.stock,
  available = items.available + excluded.available,
  held = items.held + excluded.held,
  sold = items.sold + excluded.sold,
  wanted = items.wanted + excluded.wanted,
  limit_per_buyer = excluded.limit_per_buyer,
  name = excluded.name,
  paused = excluded.paused,
  capacity_only = excluded.capacity_only
