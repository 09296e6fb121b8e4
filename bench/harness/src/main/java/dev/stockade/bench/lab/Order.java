package dev.stockade.bench.lab;

import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** The body of a new buyer's purchase. The buyer's name is also its idempotency key. */
public record Order(String buyer, String json) {
  /** Starts high, for names of 16 characters as wrk's buyers have. */
  private static final AtomicLong BUYERS = new AtomicLong(1L << 60);

  /** So many units of each of these items. */
  public static Order of(Sale sale, List<String> skus, int quantity) {
    String buyer = Long.toHexString(BUYERS.incrementAndGet());
    String more =
        switch (sale.kind()) {
          case PLAIN -> "";
          case QUEUED -> ",\"wait\":true";
          case CATALOGUE ->
              ",\"identities\":[\"email:" + buyer + "@Example.com\",\"card:" + buyer + "\"]";
        };
    return new Order(
        buyer, "{\"buyer\":\"" + buyer + "\",\"items\":" + cart(skus, quantity) + more + "}");
  }

  /** The same buyer would also take one unit of any of these items, in this order. */
  public Order orElse(List<String> skus) {
    String carts = skus.stream().map(sku -> cart(List.of(sku), 1)).collect(Collectors.joining(","));
    return new Order(buyer, "{\"alternatives\":[" + carts + "]," + json.substring(1));
  }

  private static String cart(List<String> skus, int quantity) {
    return skus.stream()
        .map(sku -> "{\"sku\":\"" + sku + "\",\"quantity\":" + quantity + "}")
        .collect(Collectors.joining(",", "[", "]"));
  }
}
