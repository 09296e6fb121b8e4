package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.util.List;

/** One connection, where batching has nothing to gain and must cost nothing. */
final class LoneClient {
  private LoneClient() {}

  static Result run(Stage stage) {
    Contender stockade = stage.field().stockade();
    Contender pooled = stage.field().pooled();
    List<Contender> both = List.of(stockade, pooled);
    Wrk alone = Wrk.purchases(1, stage.settings().seconds);
    // Batches of one take paths that a crowd leaves uncompiled.
    both.forEach(contender -> contender.sell(alone));
    Rounds<Contender, Sample> rounds =
        stage.settings().alternate(both, contender -> contender.sell(alone));

    Table table = new Table("", "p50 µs", "p99 µs", "Sold/s");
    for (Contender contender : both) {
      double p50Micros = 1000 * rounds.median(contender, Sample::p50Millis);
      table.add(
          contender.name(),
          Table.whole(p50Micros),
          Table.whole(1000 * rounds.median(contender, Sample::p99Millis)),
          Table.whole(rounds.median(contender, Sample::perSecond)));
    }
    return new Result(
        table,
        List.of(
            Target.atMost(
                1.2, "p50 ÷ /pooled", rounds.ratio(stockade, pooled, Sample::p50Millis))));
  }
}
