package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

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
    UNREHEARSED("New, with --warm-up-seconds 0"),
    NEW("New, with the default warm-up"),
    WARM("Warm");

    final String label;

    Jvm(String label) {
      this.label = label;
    }
  }

  private ColdStart() {}

  static Result run(Stage stage) {
    Contender warm = stage.field().stockade();
    Rounds<Jvm, Start> rounds =
        stage
            .settings()
            .alternate(
                List.of(Jvm.values()),
                jvm ->
                    switch (jvm) {
                      case UNREHEARSED -> cold(stage, "--warm-up-seconds=0");
                      case NEW -> cold(stage);
                      case WARM -> new Start(0, firstSeconds(warm));
                    });

    Table table =
        new Table(
            "Instance",
            "Seconds to ready",
            "Sold in second 1",
            "In second 2",
            "In second 3",
            "p99 ms in second 1");
    for (Jvm jvm : Jvm.values()) {
      IntFunction<String> soldIn =
          second -> Table.whole(rounds.median(jvm, start -> start.seconds.get(second).perSecond()));
      table.add(
          jvm.label,
          jvm == Jvm.WARM ? "" : Table.decimal(rounds.median(jvm, Start::secondsToReady), 1),
          soldIn.apply(0),
          soldIn.apply(1),
          soldIn.apply(2),
          Table.decimal(rounds.median(jvm, start -> start.seconds.get(0).p99Millis()), 1));
    }
    return new Result(
        table,
        List.of(
            Target.atLeast(
                0.5,
                "First " + FIRST_SECONDS + " s with the default warm-up ÷ warm",
                rounds.ratio(Jvm.NEW, Jvm.WARM, Start::perSecond))));
  }

  private static Start cold(Stage stage, String... flags) {
    try (Lab lab = new Lab()) {
      RedisServer redis = RedisServer.start(lab);
      long launched = System.nanoTime();
      Contender stockade =
          new Stage(stage.settings(), stage.field(), lab).newStockade(redis, 0, flags);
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
