-- The kinds of event as they are stored, in the order of store/format/Block.java.
return { SALE_CREATED = 2, SALE_CHANGED = 3, STOCK_CHANGED = 4, QUEUE_DRAWN = 5, WAITING = 6, HELD = 7, CHANGED = 8,
  EXTENDED = 9, CONFIRMED = 10, PAYMENT_RECORDED = 11, CANCELLED = 12, EXPIRED = 13, REFUNDED = 14, EXCHANGED = 15,
  ERASED = 16 }
