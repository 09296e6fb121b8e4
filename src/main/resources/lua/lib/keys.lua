-- The keys of one sale, in the order of store/Keys.java. Only a sale with a queue has the last, and only its calls
-- declare it: while a slot migrates, a call that declares a missing key is refused.
return { sale = KEYS[1], items = KEYS[2], purchases = KEYS[3], buyers = KEYS[4], deadlines = KEYS[5], feed = KEYS[6],
  requests = KEYS[7], queue = KEYS[8] }
