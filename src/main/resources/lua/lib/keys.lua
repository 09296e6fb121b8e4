-- The keys of one sale, in the order of store/SaleKeys.java.
local SALE, ITEMS, PURCHASES, BUYERS, DEADLINES, FEED, REQUESTS = unpack(KEYS)
