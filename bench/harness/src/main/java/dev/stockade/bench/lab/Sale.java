package dev.stockade.bench.lab;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A sale to measure. Each has SKUs of its own, so a straggler from one cannot touch the next. */
public record Sale(String id, int items, long stockPerItem) {
  private static final long ENDLESS = 1_000_000_000;
  private static final AtomicInteger NUMBERS = new AtomicInteger(100);

  public static Sale of(long stock) {
    return new Sale(newId(), 1, stock);
  }

  public static Sale endless() {
    return endless(1);
  }

  public static Sale endless(int items) {
    return new Sale(newId(), items, ENDLESS);
  }

  private static String newId() {
    return "s" + NUMBERS.incrementAndGet();
  }

  /** Named as the wrk scripts name them. */
  List<String> skus() {
    return items == 1
        ? List.of(id)
        : IntStream.rangeClosed(1, items).mapToObj(n -> id + n).toList();
  }
}
