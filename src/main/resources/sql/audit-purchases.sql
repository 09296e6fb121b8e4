-- A sale's purchases under the API's names, in the order of their last events. Parameters: the sale and its creation time.
SELECT seq, id, status, buyer, reference, payment_reference AS "paymentReference",
  created_at AS "createdAt", updated_at AS "updatedAt", expires_at AS "expiresAt", confirmed_at AS "confirmedAt",
  held_at AS "heldAt", cause, weight, alternatives, choice, erased, to_json(event_seqs) AS "eventSeqs",
  (SELECT coalesce(json_agg(item), '[]') FROM (
    SELECT sku, quantity, refunded, restocked FROM stockade.purchase_items
    WHERE (sale, sale_created_at, purchase) = (purchases.sale, purchases.sale_created_at, purchases.id)) AS item) AS items
FROM stockade.purchases
WHERE sale = ? AND sale_created_at = ?
ORDER BY seq
