package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Chart;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The first seconds after an instance reports ready, since a flash sale gives no warm-up. */
final class ColdStart {
  private static final int FIRST_SECONDS = 3;

  /** A turn: how long the instance took to be ready, and what it sold in each second from then. */
  private record Start(double secondsToReady, List<Sample> seconds) {
    double perSecond() {
      return seconds.stream().mapToDouble(Sample::perSecond).average().orElseThrow();
    }
  }

  private enum Jvm {
    COLD,
    WARM
  }

  private ColdStart() {}

  static Result run(Stage stage) {
    Contender warm = stage.field().stockade();
    Rounds<Jvm, Start> rounds =
        stage
            .settings()
            .alternate(
                List.of(Jvm.values()),
                jvm -> jvm == Jvm.COLD ? cold(stage) : new Start(0, firstSeconds(warm)));

    Table table = new Table("", "Sold/s", "Rounds", "p99 ms");
    Chart chart = new Chart("Purchases a second after a cold start");
    for (int i = 0; i < FIRST_SECONDS; i++) {
      int second = i;
      ToDoubleFunction<Start> rate = start -> start.seconds.get(second).perSecond();
      String name = "Stockade, second " + (second + 1);
      table.add(
          name,
          Table.whole(rounds.median(Jvm.COLD, rate)),
          rounds.range(Jvm.COLD, rate),
          Table.decimal(
              rounds.median(Jvm.COLD, start -> start.seconds.get(second).p99Millis()), 1));
      chart.add(name, rounds.median(Jvm.COLD, rate));
    }
    double warmRate = rounds.median(Jvm.WARM, Start::perSecond);
    table.add(
        "Stockade, warm",
        Table.whole(warmRate),
        rounds.range(Jvm.WARM, Start::perSecond),
        Table.decimal(rounds.median(Jvm.WARM, start -> start.seconds.get(0).p99Millis()), 1));
    String ready = Table.decimal(rounds.median(Jvm.COLD, Start::secondsToReady), 1);
    return new Result(
        table,
        chart.add("Stockade, warm", warmRate),
        List.of(
            Target.atLeast(
                0.5,
                "First " + FIRST_SECONDS + " s ÷ warm (ready " + ready + " s after launch)",
                rounds.ratio(Jvm.COLD, Jvm.WARM, Start::perSecond))));
  }

  private static Start cold(Stage stage) {
    try (Lab lab = new Lab()) {
      RedisServer redis = RedisServer.start(lab);
      long launched = System.nanoTime();
      Contender stockade = new Stage(stage.settings(), stage.field(), lab).newStockade(redis, 0);
      return new Start((System.nanoTime() - launched) / 1e9, firstSeconds(stockade));
    }
  }

  /**
   * Without the usual check of the stock, whose pauses would give the compiler time to catch up.
   */
  private static List<Sample> firstSeconds(Contender stockade) {
    Sale sale = stockade.open(Sale.endless());
    List<Sample> seconds = new ArrayList<>();
    while (seconds.size() < FIRST_SECONDS) {
      Contender.Measurement measurement =
          stockade.measure(Wrk.purchases(Settings.CONNECTIONS, 1), sale);
      // A second in which a cold instance answers nobody is a result, not a failure.
      measurement.answers().allowOnly(201);
      seconds.add(measurement.per(201));
    }
    return seconds;
  }
}
