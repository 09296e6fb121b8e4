package dev.stockade.bench.lab;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** A sale to measure. Each has SKUs of its own, so a straggler from one cannot touch the next. */
public record Sale(String id, int items, long stockPerItem, Kind kind) {
  static final long ENDLESS = 1_000_000_000;
  private static final AtomicInteger NUMBERS = new AtomicInteger(100);

  /** Only Stockade knows any but the first. */
  public enum Kind {
    PLAIN,
    /** It has a queue and is paused, so every buyer joins. */
    QUEUED,
    /** Its items use a shared one, and every buyer has two identities. */
    CATALOGUE
  }

  public static Sale of(long stock) {
    return of(1, stock);
  }

  public static Sale of(int items, long stockPerItem) {
    return new Sale("s" + NUMBERS.incrementAndGet(), items, stockPerItem, Kind.PLAIN);
  }

  public static Sale endless() {
    return endless(1);
  }

  public static Sale endless(int items) {
    return of(items, ENDLESS);
  }

  public Sale as(Kind other) {
    return new Sale(id, items, stockPerItem, other);
  }

  public String path() {
    return "/v1/sales/" + id;
  }

  /** The status with which a buyer gets a purchase. */
  public int granted() {
    return kind == Kind.QUEUED ? 202 : 201;
  }

  /** Named as the wrk scripts name them. */
  public List<String> skus() {
    return items == 1
        ? List.of(id)
        : IntStream.rangeClosed(1, items).mapToObj(n -> id + n).toList();
  }
}
