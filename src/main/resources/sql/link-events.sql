-- Adds events that were filled in to their purchases' event_seqs.
-- Parameters: the sale, its creation time, the seq before the first event, and that of the last.
UPDATE stockade.purchases AS p SET event_seqs = p.event_seqs || e.seqs
FROM (
  SELECT sale, sale_created_at, purchase, array_agg(seq ORDER BY seq) AS seqs FROM stockade.events
  WHERE sale = ? AND sale_created_at = ? AND seq > ? AND seq <= ?
  GROUP BY 1, 2, 3) AS e
WHERE (p.sale, p.sale_created_at, p.id) = (e.sale, e.sale_created_at, e.purchase)
