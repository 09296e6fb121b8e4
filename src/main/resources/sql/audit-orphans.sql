-- Some of the purchases that have items but no row. Parameters: the sale and its creation time, twice.
-- EXCEPT stays quick where the planner's statistics date from before a rush.
SELECT purchase FROM stockade.purchase_items WHERE sale = ? AND sale_created_at = ?
EXCEPT
SELECT id FROM stockade.purchases WHERE sale = ? AND sale_created_at = ?
LIMIT 1000
