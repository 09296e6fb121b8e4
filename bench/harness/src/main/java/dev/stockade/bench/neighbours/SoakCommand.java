package dev.stockade.bench.neighbours;

import dev.stockade.bench.lab.Arrivals;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Latencies;
import dev.stockade.bench.lab.Machine;
import dev.stockade.bench.lab.Positive;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.report.Page;
import dev.stockade.bench.report.Table;
import dev.stockade.testkit.Wait;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Every neighbour at once, for long, while a sale sells and its holds expire. */
@Command(
    name = "soak",
    description =
        "Sells beside all the bad neighbours. Fails unless memory stays flat, selling goes on and the audits are consistent.",
    showDefaultValues = true)
public final class SoakCommand implements Callable<Integer> {
  private static final int SAMPLES = 20;
  private static final int SAMPLES_PER_PAUSE = 5;
  private static final Duration PAUSE = Duration.ofSeconds(2);
  private static final int HOLD_SECONDS = 5;

  @Option(names = "--seconds", converter = Positive.class, description = "How long it lasts.")
  private int seconds = 600;

  @Option(names = "--write", description = "Rewrite its figures in docs/performance.md.")
  private boolean write;

  private final List<Double> heap = new ArrayList<>();
  private final List<Double> resident = new ArrayList<>();

  @Override
  public Integer call() throws IOException {
    Machine.warnIfBusy();
    Lab lab = new Lab();
    try {
      soak(lab);
      System.out.println("Memory stayed flat.");
      return 0;
    } catch (RuntimeException e) {
      System.err.println("The soak failed: " + e + "\n" + lab.complaints());
      return 1;
    } finally {
      lab.close();
    }
  }

  private void soak(Lab lab) throws IOException {
    // With the whole heap resident from the start, any growth of the process is outside it.
    Build build = Build.CURRENT.with("-Xms" + Neighbourhood.HEAP, "-XX:+AlwaysPreTouch");
    Neighbourhood place = Neighbourhood.start(lab, build);
    Sale sale = Sale.endless();
    place.stockade().open(sale, HOLD_SECONDS);

    Visit visit = new Visit(place, List.of(Neighbour.values()));
    Latencies purchases;
    try (visit) {
      purchases =
          Arrivals.probe(place.service())
              .during(() -> watch(place.service()), number -> Request.purchase(sale));
    }
    report(purchases, visit);

    checkLedger(place, sale, purchases);
    System.out.println("The audits are consistent.");
    if (!Trend.of(heap).isFlat() || !Trend.of(resident).isFlat()) {
      throw new IllegalStateException("Memory grew");
    }
    if (purchases.otherThan(201) > purchases.all().size() / 100) {
      throw new IllegalStateException("More than one purchase in a hundred was not granted");
    }
  }

  private static void checkLedger(Neighbourhood place, Sale sale, Latencies purchases) {
    Wait.until("every hold has expired", () -> place.stockade().taken(sale) == 0);
    List.of(sale, place.largeCarts(), place.manyItems()).forEach(place.stockade()::audit);
    // After the sale's creation, each hold has an event for its start and one for its expiry.
    long holds = (place.stockade().readFeed(sale) - 1) / 2;
    long sent = purchases.all().size();
    long granted = sent - purchases.otherThan(201);
    if (holds < granted || holds > sent) {
      throw new IllegalStateException(granted + " holds were granted, but the feed has " + holds);
    }
  }

  private void watch(Service service) {
    long start = System.nanoTime();
    for (int sample = 1; sample <= SAMPLES; sample++) {
      if (sample % SAMPLES_PER_PAUSE == 0) {
        service.child().freeze();
        Await.pause(PAUSE);
        service.child().thaw();
      }
      Duration due = Duration.ofSeconds(seconds).multipliedBy(sample).dividedBy(SAMPLES);
      Await.pause(Duration.ofNanos(Math.max(0, start + due.toNanos() - System.nanoTime())));
      service.child().assertAlive();
      heap.add(service.usage().liveHeapMebibytes());
      resident.add(service.usage().residentMebibytes());
      System.err.printf(
          Locale.ROOT,
          "  %4d s: %.0f MiB of live heap, %.0f resident%n",
          due.toSeconds(),
          heap.get(sample - 1),
          resident.get(sample - 1));
    }
  }

  private void report(Latencies purchases, Visit visit) throws IOException {
    Table table =
        new Table("In " + seconds + " s", "")
            .add("Live heap, MiB, early and late", describe(Trend.of(heap)))
            .add("Resident memory, MiB, early and late", describe(Trend.of(resident)))
            .add("Purchases", Table.whole(purchases.all().size()))
            .add("Of those, not granted", Table.whole((double) purchases.otherThan(201)))
            .add("Their median, ms", Table.decimal(purchases.millis(50), 1))
            .add("Neighbours' reads served", Table.whole((double) visit.served()))
            .add("Neighbours' reads refused", Table.whole((double) visit.refused()));
    System.out.println("\n" + table.markdown() + "\n" + Machine.describe());
    if (write) {
      Page.PERFORMANCE.rewrite("soak", table.markdown());
    }
  }

  private static String describe(Trend trend) {
    return Table.whole(trend.early()) + " and " + Table.whole(trend.late());
  }
}
