-- A sale's events, in order. Parameters: the sale and its creation time.
SELECT seq, at, type, purchase, actor, reason, event
FROM stockade.events
WHERE sale = ? AND sale_created_at = ?
ORDER BY seq
