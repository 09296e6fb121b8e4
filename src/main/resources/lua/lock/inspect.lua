-- KEYS: the lock.
--#include lock/holder
return holder()
