-- The keys of one sale, in the order of store/Keys.java.
return { sale = KEYS[1], stock = KEYS[2], records = KEYS[3], owners = KEYS[4], deadlines = KEYS[5], events = KEYS[6],
  requests = KEYS[7], lanes = KEYS[8], catalogue = KEYS[9], index = KEYS[10] }
