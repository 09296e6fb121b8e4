package dev.stockade.bench.spring;

import java.util.List;

/** The body of a purchase. The baselines sell only its first line. */
record Order(String buyer, List<Line> items) {
  record Line(String sku, int quantity) {}

  String sku() {
    return items.get(0).sku();
  }

  int quantity() {
    return items.get(0).quantity();
  }

  String lockKey() {
    return "lock:" + sku();
  }
}
