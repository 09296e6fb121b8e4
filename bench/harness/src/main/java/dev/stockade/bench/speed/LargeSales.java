package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.util.List;
import java.util.function.Supplier;

/** Whether a sale slows down as it gains purchases or items. */
final class LargeSales {
  private static final int ITEMS = 10_000;

  private record Kind(String name, Supplier<Sale> sale) {}

  private LargeSales() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    Contender stockade = stage.field().stockade();
    stockade.redis().flush();
    Sale filled = fill(stockade, settings);
    Kind fresh = new Kind("Stockade, fresh sale", () -> stockade.open(Sale.endless()));
    Kind old = new Kind("Stockade, " + Table.whole(settings.purchases) + " sold", () -> filled);
    Kind wide =
        new Kind(
            "Stockade, " + Table.whole(ITEMS) + " items", () -> stockade.open(Sale.endless(ITEMS)));
    List<Kind> kinds = List.of(fresh, old, wide);
    Rounds<Kind, Sample> rounds =
        settings.alternate(kinds, kind -> stockade.sell(settings.turn(), kind.sale.get()));
    stockade.redis().flush();
    return Result.ofRates(
        "Sold/s",
        kinds,
        Kind::name,
        rounds,
        Target.atLeast(0.8, "Many purchases ÷ fresh", rounds.ratio(old, fresh, Sample::perSecond)),
        Target.atLeast(0.8, "Many items ÷ fresh", rounds.ratio(wide, fresh, Sample::perSecond)));
  }

  private static Sale fill(Contender stockade, Settings settings) {
    System.err.println("  selling " + Table.whole(settings.purchases) + " units");
    Sale sale = stockade.open(Sale.endless());
    while (sale.stockPerItem() - stockade.settled(sale) < settings.purchases) {
      stockade.sell(settings.turn(), sale);
    }
    return sale;
  }
}
