package dev.stockade.bench.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** One way of selling, on one running instance. */
public sealed interface Seller {
  URI purchases(Sale sale);

  /** Opens the sale with a limit of 2 per buyer and holds of 600 s, where the design has those. */
  void open(Sale sale);

  long available(Sale sale);

  /** Stockade, through its public API alone. */
  record Stockade(Service service) implements Seller {
    @Override
    public URI purchases(Sale sale) {
      return service.uri("/v1/sales/" + sale.id() + "/purchases");
    }

    @Override
    public void open(Sale sale) {
      open(sale, 600);
    }

    public void open(Sale sale, int holdSeconds) {
      List<?> items =
          sale.skus().stream()
              .map(sku -> Map.of("sku", sku, "stock", sale.stockPerItem(), "limitPerBuyer", 2))
              .toList();
      Http.put(uri(sale), Map.of("items", items, "holdSeconds", holdSeconds));
    }

    @Override
    public long available(Sale sale) {
      return total(sale, "available");
    }

    public long sold(Sale sale) {
      return total(sale, "sold");
    }

    public void audit(Sale sale) {
      JsonNode audit = Http.get(URI.create(uri(sale) + "/audit"));
      if (!audit.required("consistent").asBoolean()) {
        throw new IllegalStateException("The audit found " + audit);
      }
    }

    /** Reads the whole feed, page by page, and returns the number of events. */
    public long readFeed(Sale sale) {
      long read = 0;
      int page;
      do {
        page = Http.get(URI.create(uri(sale) + "/events?after=" + read)).required("events").size();
        read += page;
      } while (page > 0);
      return read;
    }

    /** Exports every purchase, and returns the number of lines. */
    public long export(Sale sale) {
      return Http.countCsvLines(purchases(sale));
    }

    /** Lists the purchases of a buyer who has none, which walks the whole feed. */
    public void searchInVain(Sale sale) {
      String listing = purchases(sale) + "?buyer=nobody";
      JsonNode next = Http.get(URI.create(listing)).required("next");
      while (!next.isNull()) {
        next = Http.get(URI.create(listing + "&cursor=" + next.asText())).required("next");
      }
    }

    private long total(Sale sale, String count) {
      return Http.get(uri(sale))
          .required("items")
          .valueStream()
          .mapToLong(item -> item.required(count).asLong())
          .sum();
    }

    private URI uri(Sale sale) {
      return service.uri("/v1/sales/" + sale.id());
    }
  }

  /** A route of the Spring or Vert.x service, which find their stock in a hash. */
  record Baseline(String route, Service service, RedisServer redis) implements Seller {
    private static final String STOCK = "{s}stock";

    @Override
    public URI purchases(Sale sale) {
      return service.uri(route);
    }

    @Override
    public void open(Sale sale) {
      redis.call(jedis -> jedis.hset(STOCK, sale.id(), Long.toString(sale.stockPerItem())));
    }

    @Override
    public long available(Sale sale) {
      return Long.parseLong(redis.call(jedis -> jedis.hget(STOCK, sale.id())));
    }
  }
}
