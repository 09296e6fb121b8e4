-- A purchase's status as it is stored. NEW is the previous status of one that has just been made.
return { NEW = 0, HELD = 1, CONFIRMED = 2, CANCELLED = 3, EXPIRED = 4, REFUNDED = 5, WAITING = 6 }
