-- ARGV: 'all', or 'only' and then the SKUs to show.
-- Reply: a snapshot.
return require('lib/sale').refusal
  or require('lib/snapshot').of('ok', ARGV[1] == 'only' and require('lib/bulk').column(2, 1) or nil)
