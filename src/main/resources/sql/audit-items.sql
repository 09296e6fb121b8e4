-- A sale's items, under the API's names. $1-$2: the sale and its creation time.
SELECT sku, stock, available, held, sold, wanted, limit_per_buyer AS "limitPerBuyer", uses
FROM stockade.items
WHERE sale = $1 AND sale_created_at = $2
