package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.StockadeSeller;

/** Reads all of a sale, and fails if a purchase is missing. */
record WholeSale(StockadeSeller stockade, Sale sale, long purchases) {
  void readFeed() {
    expectAll(stockade.readFeed(sale));
  }

  void export() {
    expectAll(stockade.export(sale));
  }

  /** The feed begins with the sale's creation, and the export with its header. */
  private void expectAll(long entries) {
    if (entries != purchases + 1) {
      throw new IllegalStateException(
          "Read " + entries + " entries of " + purchases + " purchases");
    }
  }
}
