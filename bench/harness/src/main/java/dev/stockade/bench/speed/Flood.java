package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Answers;
import dev.stockade.bench.lab.Arrivals;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.Latencies;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Service;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;

/**
 * How long confirms take while the public port is flooded, beside how long they take when quiet.
 */
final class Flood {
  /** Time for the flood's connections to open, and as much again to outlast the confirms. */
  private static final int MARGIN_SECONDS = 1;

  private Flood() {}

  /** The flood is given the number of seconds that it must last. */
  static List<Figure> confirmsDuring(
      Contender contender, Settings settings, IntFunction<Answers> flood) {
    Service service = contender.stockade().service();
    Arrivals probe = Arrivals.probe(service);
    int count = settings.seconds * (int) probe.perSecond();
    Sale sale = contender.open(Sale.endless());
    List<Request> confirms =
        new Burst(service).buy(sale, 2 * count, receipt -> Request.confirm(sale, receipt));
    CompletableFuture<Answers> running =
        Await.inBackground(() -> flood.apply(settings.seconds + 2 * MARGIN_SECONDS));
    Await.pause(Duration.ofSeconds(MARGIN_SECONDS));
    Latencies flooded = probe.send(count, confirms::get).expectOnly(200);
    running.join();
    Latencies quiet = probe.send(count, number -> confirms.get(count + number)).expectOnly(200);
    return List.of(
        new Figure("Confirms' p50 ms when quiet", 1, quiet.millis(50)),
        new Figure("Confirms' p50 ms during the flood", 1, flooded.millis(50)),
        new Figure("The second ÷ the first", 2, flooded.millis(50) / quiet.millis(50)),
        new Figure("Confirms' p99 ms during the flood", 1, flooded.millis(99)));
  }
}
