package dev.stockade.faults;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The history of one idempotency key, which is also the purchase's buyer and reference. */
record Order(String key, int quantity, List<Attempt> buys, List<Attempt> confirms) {
  Order(String key, int quantity) {
    this(key, quantity, new CopyOnWriteArrayList<>(), new CopyOnWriteArrayList<>());
  }

  boolean isBought() {
    return buys.stream().anyMatch(Attempt::isAcknowledged);
  }

  boolean isConfirmed() {
    return confirms.stream().anyMatch(Attempt::isAcknowledged);
  }
}
