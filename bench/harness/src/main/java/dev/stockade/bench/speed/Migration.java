package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.Http;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.RedisServer.Timing;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.report.Table;
import java.util.concurrent.CompletableFuture;

/** The released jar fills a sale and stops. Today's jar then starts on the same Redis. */
final class Migration {
  private static final int HOLD_SECONDS = 86_400;

  private Migration() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    RedisServer redis = RedisServer.start(stage.lab());
    Sale sale = Sale.endless();
    try (Lab old = new Lab()) {
      Service released = Service.unrehearsed(old, settings.released(), redis.port(), 0);
      new StockadeSeller(released).open(sale, HOLD_SECONDS);
      System.err.println("  the released jar sells " + Table.whole(settings.crowd) + " units");
      new Burst(released).buy(sale, settings.crowd);
    }
    CompletableFuture<StockadeSeller> upgraded = new CompletableFuture<>();
    Timing timing = redis.time(() -> upgraded.complete(startAndBuy(stage, redis, sale)));
    long held = upgraded.join().count(sale, "held");
    if (held != settings.crowd + 1) {
      throw new IllegalStateException("The migrated sale holds " + held + " units");
    }
    upgraded.join().audit(sale);
    return new Result(
        new Table(Table.whole(settings.crowd) + " purchases", "Stockade")
            .add("From the new jar's launch until it sells, s", Table.decimal(timing.seconds(), 1))
            .add("Longest Redis call, ms", Table.decimal(timing.longestCallMillis(), 1)));
  }

  /** Repeats one purchase under one key, as a shop would while it gets 503. */
  private static StockadeSeller startAndBuy(Stage stage, RedisServer redis, Sale sale) {
    Service service = Service.unrehearsed(stage.lab(), stage.settings().build(), redis.port(), 0);
    StockadeSeller stockade = new StockadeSeller(service);
    service
        .child()
        .runsUntil(
            "the sale is served",
            () -> Http.purchase(stockade.purchases(sale), sale, "first") / 100 == 2);
    return stockade;
  }
}
