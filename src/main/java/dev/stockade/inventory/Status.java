package dev.stockade.inventory;

import java.util.Locale;

/** Where a purchase stands. */
public enum Status {
  WAITING,
  HELD,
  CONFIRMED,
  CANCELLED,
  EXPIRED,
  REFUNDED;

  private final String word = name().toLowerCase(Locale.ROOT);

  /** The contract's word for it. */
  public String word() {
    return word;
  }

  /** Whether a purchase in this status has units, or a place in the queue for them. */
  public boolean isAlive() {
    return this == WAITING || this == HELD || this == CONFIRMED;
  }
}
