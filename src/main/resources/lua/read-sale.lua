-- ARGV: 'all', or 'only' and then the SKUs to show.
-- Reply: a snapshot.
--#include lib/format lib/hash lib/keys lib/sale lib/snapshot
return snapshot('ok', ARGV[1] == 'only' and column(2, 1) or nil)
