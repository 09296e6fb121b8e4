package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Arrivals;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Latencies;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.report.Table;
import java.util.List;
import java.util.function.Supplier;

/** Today's jar beside the released one. */
final class AgainstRelease {
  private static final int ARRIVAL_TURN_IN_TURNS = 3;
  private static final int SHARE_OF_A_CROWD_TO_READ = 10;

  private record Reading(double eventsPerSecond, double linesPerSecond) {}

  private AgainstRelease() {}

  static Result purchases(Stage stage) {
    Settings settings = stage.settings();
    Contender today = stage.field().stockade();
    Contender released = stage.field().released();
    return Sample.costs(
            new Comparison<>(
                settings.rounds,
                today.name(),
                () -> today.sell(settings.turn()),
                released.name(),
                () -> released.sell(settings.turn())))
        .row("Redis bytes each", 0, Sample::redisBytes)
        .result();
  }

  /** The percentiles are over all rounds together: a median of rounds would hide a rare stall. */
  static Result fixedRate(Stage stage) {
    Settings settings = stage.settings();
    List<Contender> both = List.of(stage.field().stockade(), stage.field().released());
    // Once unmeasured, for the harness's own compiler and for the paths of small batches.
    both.forEach(contender -> arrive(contender, settings));
    Rounds<Contender, Latencies> rounds =
        new Rounds<>(settings.fewerRounds(), both, contender -> arrive(contender, settings));

    Table table =
        new Table(
            "At " + Table.whole(settings.rate) + " purchases/s",
            "p50 ms",
            "p99 ms",
            "p99.9 ms",
            "Slowest, ms");
    for (Contender contender : both) {
      Latencies all = Latencies.pooled(rounds.of(contender));
      table.add(
          contender.name(),
          Table.decimal(all.millis(50), 1),
          Table.decimal(all.millis(99), 1),
          Table.decimal(all.millis(99.9), 1),
          Table.decimal(all.millis(100), 1));
    }
    return new Result(table);
  }

  private static Latencies arrive(Contender contender, Settings settings) {
    contender.redis().flush();
    Sale sale = contender.open(Sale.endless());
    return new Arrivals(contender.stockade().service(), Settings.CONNECTIONS, settings.rate)
        .send(settings.rate * settings.seconds * ARRIVAL_TURN_IN_TURNS, n -> Request.purchase(sale))
        .expectOnly(201);
  }

  static Result reading(Stage stage) {
    int purchases = stage.settings().crowd / SHARE_OF_A_CROWD_TO_READ;
    Contender today = stage.field().stockade();
    Contender released = stage.field().released();
    return new Comparison<>(
            stage.settings().rounds,
            today.name(),
            reader(today, purchases),
            released.name(),
            reader(released, purchases))
        .row("Feed, events/s", 0, Reading::eventsPerSecond)
        .row("Export, lines/s", 0, Reading::linesPerSecond)
        .result();
  }

  private static Supplier<Reading> reader(Contender contender, int purchases) {
    contender.redis().flush();
    Sale sale = contender.open(Sale.endless());
    Arrivals.fill(contender.stockade().service(), sale, purchases);
    WholeSale whole = new WholeSale(contender.stockade(), sale, purchases);
    Supplier<Reading> turn =
        () ->
            new Reading(
                purchases / Await.secondsFor(whole::readFeed),
                purchases / Await.secondsFor(whole::export));
    // Once unmeasured, since selling has compiled none of this.
    var unused = turn.get();
    return turn;
  }
}
