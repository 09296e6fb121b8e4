package dev.stockade.inventory;

import java.util.Locale;

/** Where a purchase stands. */
public enum Status {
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

  /** Whether a purchase in this status has units. */
  public boolean isAlive() {
    return this == HELD || this == CONFIRMED;
  }
}
