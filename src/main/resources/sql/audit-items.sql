-- A sale's items, under the API's names. Parameters: the sale and its creation time.
SELECT sku, stock, available, held, sold, wanted, limit_per_buyer AS "limitPerBuyer", uses,
  name, paused, capacity_only AS "capacityOnly"
FROM stockade.items
WHERE sale = ? AND sale_created_at = ?
