package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Arrivals;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Link;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.RedisServer.Timing;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.report.Table;
import dev.stockade.testkit.Child;
import java.time.Duration;
import java.util.stream.Stream;

/** What Stockade does with nobody asking: it watches idle sales, and takes back overdue holds. */
final class Upkeep {
  private static final int IDLE_SALES = 1000;
  private static final int IDLE_IN_TURNS = 6;
  private static final Duration FAR = Duration.ofMillis(20);

  /** A cautious guess at how many holds a new instance makes in a second. */
  private static final int HOLDS_PER_SECOND = 10_000;

  /** An instance may still be finishing its start, or the last requests. */
  private static final Duration SETTLING = Duration.ofSeconds(1);

  private Upkeep() {}

  static Result idle(Stage stage) {
    Contender stockade = stage.field().stockade();
    RedisServer redis = stockade.redis();
    redis.flush();
    Stream.generate(Sale::endless).limit(IDLE_SALES).forEach(stockade::open);
    Table table = new Table(Table.whole(IDLE_SALES) + " idle sales", "Redis, % of a core");
    table.add("1 instance", idlePercent(redis, stage.settings()));
    stage.newStockade(redis, 0);
    stage.newStockade(redis, 0);
    table.add("3 instances", idlePercent(redis, stage.settings()));
    redis.flush();
    return new Result(table);
  }

  private static String idlePercent(RedisServer redis, Settings settings) {
    Await.pause(SETTLING);
    double before = redis.cpuSeconds();
    Duration idle = Duration.ofSeconds(settings.seconds).multipliedBy(IDLE_IN_TURNS);
    double seconds = Await.secondsFor(() -> Await.pause(idle));
    return Table.decimal(100 * (redis.cpuSeconds() - before) / seconds, 2);
  }

  static Result expiry(Stage stage) {
    Lab lab = stage.lab();
    RedisServer redis = RedisServer.start(lab);
    Link link = new Link(lab, redis.port());
    StockadeSeller stockade =
        new StockadeSeller(Service.stockade(lab, stage.settings().build(), link.port(), 0));
    int holds = stage.settings().holds;
    Timings table = new Timings("Expiring " + Table.whole(holds) + " holds");
    for (Duration roundTrip : new Duration[] {Duration.ZERO, FAR}) {
      Sale sale = freezeUntilAllAreOverdue(stockade, redis, holds, 2 + holds / HOLDS_PER_SECOND);
      link.delay(roundTrip);
      Child jvm = stockade.service().child();
      Timing timing =
          redis.time(
              () -> {
                jvm.thaw();
                jvm.runsUntil("the holds are back", () -> stockade.taken(sale) == 0);
              });
      table.add("Redis " + roundTrip.toMillis() + " ms away", timing);
    }
    return new Result(table.table());
  }

  /** Holds take a while to make, so the instance sleeps until the last of them is overdue too. */
  private static Sale freezeUntilAllAreOverdue(
      StockadeSeller stockade, RedisServer redis, int holds, int holdSeconds) {
    Sale sale = Sale.of(holds);
    redis.flush();
    stockade.open(sale, holdSeconds);
    if (Await.secondsFor(() -> Arrivals.fill(stockade.service(), sale, holds)) > holdSeconds - 1) {
      return freezeUntilAllAreOverdue(stockade, redis, holds, 2 * holdSeconds);
    }
    stockade.service().child().freeze();
    Await.pause(Duration.ofSeconds(holdSeconds));
    return sale;
  }
}
