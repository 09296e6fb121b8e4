package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Arrivals;
import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Latencies;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.report.Spread;
import dev.stockade.bench.report.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One search of all sales, among the whole crowd's purchases, while another sale sells. */
final class Search {
  private record Wanted(String title, String text, boolean exists) {}

  private record Observed(List<Double> searches, Latencies purchases) {
    double seconds() {
      return Spread.of(searches.stream().mapToDouble(Double::doubleValue)).median();
    }
  }

  private static final Wanted QUIET = new Wanted("No search", "", false);

  private Search() {}

  static Result run(Stage stage) {
    BigDrop big = stage.field().bigDrop();
    StockadeSeller stockade = big.contender().stockade();
    List<Drop.Entry> entries = big.drop().sample();
    Wanted nobody = new Wanted("No match", "nobody", false);
    List<Wanted> all =
        List.of(QUIET, buyer("One of the last", entries.get(entries.size() - 1)), nobody);
    Sale sale = big.contender().open(Sale.endless());
    Duration least = Duration.ofSeconds(stage.settings().seconds);
    // The index is built behind the rush.
    new SearchIndex(big.contender().redis()).awaitAll();
    // Once unmeasured, since nobody has searched or bought here yet.
    take(stockade, sale, nobody, least.multipliedBy(3));
    Rounds<Wanted, Observed> rounds =
        new Rounds<>(
            stage.settings().fewerRounds(), all, each -> take(stockade, sale, each, least));

    Table table =
        new Table(
            "Among " + Table.whole(big.drop().joined),
            "A search, ms",
            "Purchases' p50 ms",
            "÷ with no search",
            "p99 ms");
    for (Wanted each : all) {
      table.add(
          each.title,
          each.equals(QUIET) ? "" : Table.decimal(1e3 * rounds.median(each, Observed::seconds), 1),
          Table.decimal(rounds.median(each, turn -> turn.purchases.millis(50)), 2),
          rounds.describeRatio(each, QUIET, turn -> turn.purchases.millis(50)),
          Table.decimal(rounds.median(each, turn -> turn.purchases.millis(99)), 1));
    }
    return new Result(table);
  }

  /** In another letter case than the purchase has, so that no exact lookup will do. */
  private static Wanted buyer(String title, Drop.Entry entry) {
    return new Wanted(title, entry.buyer().toUpperCase(Locale.ROOT), true);
  }

  /** Searches again and again for at least so long. */
  private static Observed take(StockadeSeller stockade, Sale sale, Wanted wanted, Duration least) {
    List<Double> searches = new ArrayList<>();
    Runnable searching =
        () -> {
          for (long start = System.nanoTime(); System.nanoTime() - start < least.toNanos(); ) {
            searches.add(Await.secondsFor(() -> search(stockade, wanted)));
          }
        };
    Latencies purchases =
        Arrivals.probe(stockade.service())
            .during(
                wanted.equals(QUIET) ? () -> Await.pause(least) : searching,
                number -> Request.purchase(sale));
    return new Observed(searches, purchases.expectOnly(201));
  }

  private static void search(StockadeSeller stockade, Wanted wanted) {
    if (stockade.finds("/v1/purchases?q=" + wanted.text) != wanted.exists) {
      throw new IllegalStateException("The search gave the wrong answer for " + wanted);
    }
  }
}
