-- A sale's events, in order. $1-$2: the sale and its creation time.
SELECT seq, at, type, purchase, actor, reason, event
FROM stockade.events
WHERE sale = $1 AND sale_created_at = $2
ORDER BY seq
