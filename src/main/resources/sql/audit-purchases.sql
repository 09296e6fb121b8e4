-- A sale's purchases under the API's names, in the order of their last events. $1-$2: the sale and its creation time.
SELECT seq, id, status, buyer, reference, payment_reference AS "paymentReference",
  created_at AS "createdAt", updated_at AS "updatedAt", expires_at AS "expiresAt", confirmed_at AS "confirmedAt",
  held_at AS "heldAt",
  (SELECT coalesce(json_agg(item), '[]') FROM (
    SELECT sku, quantity, refunded, restocked FROM stockade.purchase_items
    WHERE sale = $1 AND sale_created_at = $2 AND purchase = purchases.id) AS item) AS items
FROM stockade.purchases
WHERE sale = $1 AND sale_created_at = $2
ORDER BY seq
