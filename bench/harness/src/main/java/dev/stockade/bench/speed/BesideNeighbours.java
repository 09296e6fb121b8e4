package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Arrivals;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Latencies;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.neighbours.Neighbour;
import dev.stockade.bench.neighbours.Neighbourhood;
import dev.stockade.bench.neighbours.Visit;
import dev.stockade.bench.report.Table;
import java.time.Duration;
import java.util.List;

/** How long one sale's purchases take while others misuse the same instance. */
final class BesideNeighbours {
  private static final int VISIT_IN_TURNS = 2;
  private static final Duration PAUSE = Duration.ofSeconds(2);

  private static final Duration MOMENT = Duration.ofMillis(200);
  private static final double IDLE_CPU_SECONDS = 0.03;
  private static final Duration LONGEST_SETTLING = Duration.ofSeconds(3);

  private record Observed(Latencies purchases, double servedPerSecond, double refusedPerSecond) {}

  private final Neighbourhood place;
  private final Service service;
  private final Sale sale = Sale.endless();

  private BesideNeighbours(Neighbourhood place) {
    this.place = place;
    service = place.service();
    place.stockade().open(sale, 3600);
  }

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    return new BesideNeighbours(Neighbourhood.start(stage.lab(), settings.build()))
        .measure(settings);
  }

  private Result measure(Settings settings) {
    List<Neighbour> all = List.of(Neighbour.values());
    visit(all, settings.warmUpSeconds);
    visit(List.of(), settings.seconds);
    Rounds<Neighbour, Observed> rounds =
        new Rounds<>(
            settings.fewerRounds(),
            all,
            each -> visit(List.of(each), VISIT_IN_TURNS * settings.seconds));

    Table table =
        new Table(
            "Beside",
            "p50 ms",
            "÷ nobody",
            "p99 ms",
            "Not granted",
            "Their reads served/s",
            "Refused/s",
            "Live heap, MiB");
    for (Neighbour each : all) {
      Latencies purchases =
          Latencies.pooled(rounds.of(each).stream().map(Observed::purchases).toList());
      table.add(
          each.title,
          Table.decimal(rounds.median(each, turn -> turn.purchases.millis(50)), 2),
          rounds.describeRatio(each, Neighbour.NOBODY, turn -> turn.purchases.millis(50)),
          Table.decimal(purchases.millis(99), 1),
          Table.whole((double) purchases.otherThan(201)),
          Table.whole(rounds.median(each, Observed::servedPerSecond)),
          Table.whole(rounds.median(each, Observed::refusedPerSecond)),
          Table.whole(liveHeapBeside(each, settings.seconds)));
    }
    String lost = Table.whole((double) buyDuring(this::pauseJvm).otherThan(201));
    return new Result(table.add("A pause of the JVM for 2 s", "", "", "", lost, "", "", ""));
  }

  private Observed visit(List<Neighbour> neighbours, int seconds) {
    try (Visit visit = new Visit(place, neighbours)) {
      long start = System.nanoTime();
      Latencies purchases = buyDuring(() -> Await.pause(Duration.ofSeconds(seconds)));
      double elapsed = (System.nanoTime() - start) / 1e9;
      return new Observed(purchases, visit.served() / elapsed, visit.refused() / elapsed);
    } finally {
      // Work that these neighbours left behind must not count against the next.
      Await.within(LONGEST_SETTLING, this::isIdle);
    }
  }

  private boolean isIdle() {
    double before = service.usage().cpuSeconds();
    Await.pause(MOMENT);
    return service.usage().cpuSeconds() - before < IDLE_CPU_SECONDS;
  }

  /** In a visit of its own, since finding it out stops the JVM. */
  private double liveHeapBeside(Neighbour neighbour, int seconds) {
    Visit visit = new Visit(place, List.of(neighbour));
    try (visit) {
      Await.pause(Duration.ofSeconds(seconds));
      return service.usage().liveHeapMebibytes();
    }
  }

  private void pauseJvm() {
    Await.pause(MOMENT);
    service.child().freeze();
    Await.pause(PAUSE);
    service.child().thaw();
    Await.pause(PAUSE);
  }

  private Latencies buyDuring(Runnable work) {
    return Arrivals.probe(service).during(work, number -> Request.purchase(sale));
  }
}
