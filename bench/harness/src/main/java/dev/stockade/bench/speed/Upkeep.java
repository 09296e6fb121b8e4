package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Child;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.RedisServer.Timing;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What Stockade does with nobody asking: it watches idle sales, and takes back overdue holds. */
final class Upkeep {
  private static final int IDLE_SALES = 1000;
  private static final int IDLE_PERCENT = 2;

  /** An instance may still be finishing its start, or the last requests. */
  private static final Duration SETTLING = Duration.ofSeconds(1);

  private Upkeep() {}

  static Result run(Stage stage) {
    Contender stockade = stage.field().stockade();
    RedisServer redis = stockade.redis();
    int holds = stage.settings().holds;
    Timing expiry = expire(stage.field(), holds, 2 * stage.settings().seconds);

    redis.flush();
    Stream.generate(Sale::endless).limit(IDLE_SALES).forEach(stockade::open);
    double underOne = idlePercent(redis, stage.settings());
    stage.newStockade(redis, 0);
    stage.newStockade(redis, 0);
    double underThree = idlePercent(redis, stage.settings());
    redis.flush();

    return new Result(
        new Timings("").add("Expiring " + Table.whole(holds) + " holds", expiry).table(),
        List.of(
            Target.atMost(
                IDLE_PERCENT, "Redis % of a core, 1,000 idle sales, 1 instance", underOne),
            Target.atMost(
                IDLE_PERCENT, "Redis % of a core, 1,000 idle sales, 3 instances", underThree),
            Target.atMost(
                2 + holds / 100_000.0,
                "Seconds until " + Table.whole(holds) + " holds are back",
                expiry.seconds())));
  }

  private static double idlePercent(RedisServer redis, Settings settings) {
    Await.pause(SETTLING);
    long start = System.nanoTime();
    double cpuSeconds = redis.cpuSeconds();
    Await.pause(Duration.ofSeconds(2L * settings.seconds));
    return 100 * (redis.cpuSeconds() - cpuSeconds) / ((System.nanoTime() - start) / 1e9);
  }

  /** Holds take a while to make, so the instance sleeps until the last of them is overdue too. */
  private static Timing expire(Field field, int holds, int fillSeconds) {
    Contender stockade = field.stockade();
    Seller.Stockade instance = field.stockadeInstance();
    int holdSeconds = fillSeconds + 2;
    Sale sale = Sale.of(holds);
    stockade.redis().flush();
    instance.open(sale, holdSeconds);
    Wrk.purchases(Settings.CONNECTIONS, fillSeconds)
        .run(stockade.instances(), sale)
        .allowOnly(201, 409);
    if (instance.available(sale) > 0) {
      return expire(field, holds, 2 * fillSeconds);
    }

    Child jvm = instance.service().child();
    jvm.freeze();
    Await.pause(Duration.ofSeconds(holdSeconds));
    return stockade
        .redis()
        .time(
            () -> {
              jvm.thaw();
              jvm.await("the holds are back", () -> instance.available(sale) == holds);
            });
  }
}
