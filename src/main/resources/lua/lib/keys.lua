-- The keys of one sale, in the order of store/Keys.java.
local SALE, ITEMS, PURCHASES, BUYERS, DEADLINES, FEED, REQUESTS = unpack(KEYS)
