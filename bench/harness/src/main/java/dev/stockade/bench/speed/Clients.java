package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.report.Table;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Two clients that take turns at buying from the same instance, under several loads. */
final class Clients {
  private static final int WARM_UP_IN_TURNS = 5;

  /** What a client reports: how many purchases it made, and how long that took. */
  record Bought(long purchases, double seconds) {}

  /** A client that keeps so many purchases in flight, for about so long. */
  interface Buyer {
    Bought buy(String sale, Load load, Duration duration);
  }

  record Entrant(String name, Buyer buyer) {}

  /** A row of the table. A blocking load has a thread for each purchase in flight. */
  record Load(String name, String title, int inFlight, boolean blocking) {}

  private Clients() {}

  static Result compare(Stage stage, Entrant ours, Entrant theirs, List<Load> loads) {
    Settings settings = stage.settings();
    List<String> names = loads.stream().map(Load::name).toList();
    if (!names.containsAll(settings.only)) {
      throw new IllegalArgumentException("--only takes any of " + names);
    }
    Contender stockade = stage.field().stockade();
    List<Entrant> entrants = List.of(ours, theirs);
    Table table = new Table("Sold/s", ours.name, theirs.name, "Ratio");
    for (Load load : loads) {
      if (!settings.only.isEmpty() && !settings.only.contains(load.name)) {
        continue;
      }
      entrants.forEach(
          entrant -> sell(stockade, entrant, load, WARM_UP_IN_TURNS * settings.seconds));
      Function<Entrant, Double> turn = entrant -> sell(stockade, entrant, load, settings.seconds);
      Rounds<Entrant, Double> rounds = new Rounds<>(settings.rounds, entrants, turn);
      table.add(
          load.title,
          Table.whole(rounds.median(ours, Double::doubleValue)),
          Table.whole(rounds.median(theirs, Double::doubleValue)),
          rounds.describeRatio(ours, theirs, Double::doubleValue));
    }
    return new Result(table);
  }

  /** Purchases a second. Fails unless the sale shows just what the client says that it bought. */
  private static double sell(Contender stockade, Entrant entrant, Load load, int seconds) {
    stockade.redis().flush();
    Sale sale = stockade.open(Sale.endless());
    Bought bought = entrant.buyer.buy(sale.id(), load, Duration.ofSeconds(seconds));
    long taken = stockade.stockade().taken(sale);
    if (taken != bought.purchases) {
      throw new IllegalStateException(
          entrant.name + " made " + bought.purchases + " purchases, but took " + taken + " units");
    }
    return bought.purchases / bought.seconds;
  }
}
