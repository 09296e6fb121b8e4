package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import java.util.ArrayList;
import java.util.List;

/** The first seconds after an instance reports ready, since a flash sale gives no warm-up. */
final class ColdStart {
  private static final int FIRST_SECONDS = 3;

  /** A turn: how long the instance took to be ready, and what it sold in each second from then. */
  private record Start(double secondsToReady, List<Sample> seconds) {
    double perSecond() {
      return seconds.stream().mapToDouble(Sample::perSecond).average().orElseThrow();
    }
  }

  private enum Instance {
    AS_THE_IMAGE("New, with jvm.options"),
    UNREHEARSED("The same, with --warm-up-seconds 0"),
    PLAIN("New, without jvm.options"),
    WARM("Warm");

    final String label;

    Instance(String label) {
      this.label = label;
    }
  }

  private ColdStart() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    Contender warm = stage.field().stockade();
    Build image = settings.build().with("@src/main/jvm.options");
    Rounds<Instance, Start> rounds =
        new Rounds<>(
            settings.fewerRounds(),
            List.of(Instance.values()),
            instance ->
                switch (instance) {
                  case AS_THE_IMAGE -> cold(image);
                  case UNREHEARSED -> cold(image, "--warm-up-seconds=0");
                  case PLAIN -> cold(settings.build());
                  case WARM -> new Start(0, firstSeconds(warm));
                });

    Table table =
        new Table(
            "Instance",
            "Seconds to ready",
            "Sold/s in the first " + FIRST_SECONDS + " s",
            "÷ warm",
            "p99 ms in second 1");
    for (Instance each : Instance.values()) {
      boolean started = each != Instance.WARM;
      table.add(
          each.label,
          started ? Table.decimal(rounds.median(each, Start::secondsToReady), 1) : "",
          Table.whole(rounds.median(each, Start::perSecond)),
          rounds.describeRatio(each, Instance.WARM, Start::perSecond),
          Table.decimal(rounds.median(each, start -> start.seconds.get(0).p99Millis()), 1));
    }
    return new Result(table);
  }

  private static Start cold(Build build, String... flags) {
    try (Lab lab = new Lab()) {
      RedisServer redis = RedisServer.start(lab);
      long launched = System.nanoTime();
      Service service = Service.stockade(lab, build, redis.port(), 0, flags);
      double secondsToReady = (System.nanoTime() - launched) / 1e9;
      return new Start(
          secondsToReady, firstSeconds(new Contender("New", new StockadeSeller(service), redis)));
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
