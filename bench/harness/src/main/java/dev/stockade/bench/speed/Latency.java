package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Arrivals;
import dev.stockade.bench.lab.Latencies;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.report.Table;
import java.util.List;

/** How long a purchase takes at a steady rate that the service can keep up with. */
final class Latency {
  private static final int ARRIVALS_IN_TURNS = 2;

  private Latency() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    return new Rows(settings)
        .add("latency", settings.fewerRounds(), each -> arrive(each, settings))
        .warmUpAndMeasure(stage.field().stockade(), stage.field().released());
  }

  private static List<Figure> arrive(Contender contender, Settings settings) {
    contender.redis().flush();
    Sale sale = contender.open(Sale.endless());
    Latencies all =
        new Arrivals(contender.stockade().service(), Settings.CONNECTIONS, settings.rate)
            .send(settings.rate * settings.seconds * ARRIVALS_IN_TURNS, n -> Request.purchase(sale))
            .expectOnly(201);
    String title = "At " + Table.whole(settings.rate) + " purchases/s, ";
    return List.of(
        new Figure(title + "p50 ms", 1, all.millis(50)),
        new Figure(title + "p99 ms", 1, all.millis(99)));
  }
}
