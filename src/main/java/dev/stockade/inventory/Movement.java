package dev.stockade.inventory;

/**
 * What an event did to one item.
 *
 * @param counts the change to each of its counts
 * @param wanted the change to its units in waiting carts
 */
public record Movement(String sku, Counts counts, long wanted) {
  public Movement plus(Movement other) {
    return new Movement(sku, counts.plus(other.counts), wanted + other.wanted);
  }

  static Movement ofStock(String sku, long units) {
    return new Movement(sku, new Counts(units, 0, 0), 0);
  }

  /** A purchase in a status takes these units, or with a negative number gives them up. */
  static Movement taking(String sku, long units, Status status) {
    return switch (status) {
      case WAITING -> new Movement(sku, Counts.ZERO, units);
      case HELD -> new Movement(sku, new Counts(-units, units, 0), 0);
      case CONFIRMED -> new Movement(sku, new Counts(-units, 0, units), 0);
      case CANCELLED, EXPIRED, REFUNDED -> new Movement(sku, Counts.ZERO, 0);
    };
  }
}
