package dev.stockade.webhook;

/**
 * Bounds the memory of all pending messages, and shares it out so that a sale with a backlog or
 * with events that keep failing leaves room for the others. A limit can be passed by the pages
 * being read.
 */
final class MemoryBudget {
  static final long MOST_BYTES_OF_A_SALE = 2 << 20;
  static final long MOST_BYTES = 32 << 20;

  // Each renews its lease, which is a load on Redis while the endpoint is down.
  private static final int MOST_SALES = 1_000;
  private static final int PAGES_IN_A_SHARE = 4;
  private static final int USUAL_EVENT_BYTES = 1024;

  private int sales;
  private long bytes;

  boolean admitsAnotherSale() {
    return sales < MOST_SALES && bytes < MOST_BYTES;
  }

  void changeSales(int change) {
    sales += change;
  }

  void changeBytes(long change) {
    bytes += change;
  }

  /** How many events a sale that holds this much may read next. */
  int eventsFor(long bytesOfSale) {
    // Half is kept back, since sales that came when shares were larger keep what they have.
    long share = Math.min(MOST_BYTES_OF_A_SALE, MOST_BYTES / 2 / Math.max(sales, 1));
    return bytesOfSale >= share || bytes >= MOST_BYTES
        ? 0
        : (int) (share / PAGES_IN_A_SHARE / USUAL_EVENT_BYTES);
  }
}
