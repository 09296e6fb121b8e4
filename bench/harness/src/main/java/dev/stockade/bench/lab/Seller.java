package dev.stockade.bench.lab;

import java.net.URI;

/** One way of selling, on one running instance. */
public sealed interface Seller permits StockadeSeller, Seller.Baseline, Seller.SkipLocked {
  Service service();

  URI purchases(Sale sale);

  /** Opens the sale with a limit of 2 per buyer and holds of 600 s, where the design has those. */
  void open(Sale sale);

  /** The units that buyers hold, have bought or wait for. */
  long taken(Sale sale);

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
    public long taken(Sale sale) {
      return sale.stockPerItem()
          - Long.parseLong(redis.call(jedis -> jedis.hget(STOCK, sale.id())));
    }
  }

  /** The Vert.x service on PostgreSQL, which has a row for each unit. */
  record SkipLocked(Service service, Postgres postgres) implements Seller {
    /** Stands in for an endless stock. A turn that sells them all fails. */
    private static final long MOST_UNITS = 100_000;

    @Override
    public URI purchases(Sale sale) {
      return service.uri("/skip-locked");
    }

    @Override
    public void open(Sale sale) {
      postgres.execute(
          "INSERT INTO units SELECT '%s', generate_series(1, %d)"
              .formatted(sale.id(), Math.min(sale.stockPerItem(), MOST_UNITS)));
    }

    @Override
    public long taken(Sale sale) {
      return postgres.number(
          "SELECT coalesce(sum(quantity), 0) FROM purchases WHERE sku = '" + sale.id() + "'");
    }
  }
}
