-- Some of the purchases that have items but no row. $1-$2: the sale and its creation time.
-- EXCEPT stays quick where the planner's statistics date from before a rush.
SELECT purchase FROM stockade.purchase_items WHERE sale = $1 AND sale_created_at = $2
EXCEPT
SELECT id FROM stockade.purchases WHERE sale = $1 AND sale_created_at = $2
LIMIT 1000
