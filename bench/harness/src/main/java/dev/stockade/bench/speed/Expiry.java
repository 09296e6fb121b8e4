package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.RedisServer.Timing;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.report.Table;
import dev.stockade.testkit.Child;
import java.time.Duration;
import java.util.List;

/** How long a sale takes to get its stock back when all its holds are overdue at once. */
final class Expiry {
  /** A first guess at how many holds an instance makes in a second. */
  private static final int HOLDS_PER_SECOND = 20_000;

  /** Time to stop the instance before the first hold is due. */
  private static final double MARGIN_SECONDS = 0.2;

  private Expiry() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    String title = Table.whole(settings.holds) + " expiries";
    return new Rows(settings)
        .add(
            "expiry",
            settings.fewerRounds(),
            each -> {
              Timing timing = each.redis().time(overdue(each, settings.holds));
              return List.of(
                  Figure.seconds(title, timing.seconds()), Figure.longestCall(title, timing));
            })
        .measure(stage.field().stockade());
  }

  /**
   * Makes the holds, and freezes the instance until the last is overdue. The caller must run the
   * result, which wakes the instance and returns when all are back.
   */
  static Runnable overdue(Contender contender, int holds) {
    StockadeSeller stockade = contender.stockade();
    Child jvm = stockade.service().child();
    for (int holdSeconds = 1 + holds / HOLDS_PER_SECOND; ; ) {
      Sale sale = Sale.of(holds);
      contender.redis().flush();
      stockade.open(sale, holdSeconds);
      new SearchIndex(contender.redis()).holdBack(sale);
      double seconds = Await.secondsFor(() -> new Burst(stockade.service()).buy(sale, holds));
      if (seconds + MARGIN_SECONDS < holdSeconds) {
        jvm.freeze();
        Await.pause(Duration.ofSeconds(holdSeconds));
        return () -> {
          jvm.thaw();
          stockade.awaitHeld(sale, 0);
        };
      }
      holdSeconds = (int) seconds + 2;
    }
  }
}
