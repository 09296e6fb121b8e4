package dev.stockade.inventory;

/** Where units are. Stock is their sum, so it is never stored. */
public record Counts(long available, long held, long sold) {
  public static final Counts ZERO = new Counts(0, 0, 0);

  public long stock() {
    return available + held + sold;
  }

  /** What could still be had if every hold came back. */
  public long left() {
    return available + held;
  }

  public Counts plus(Counts other) {
    return new Counts(available + other.available, held + other.held, sold + other.sold);
  }
}
