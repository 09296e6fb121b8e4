package dev.stockade.bench.speed;

import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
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
    Table walks = walks(stage.field(), filled);
    stockade.redis().flush();
    return Result.ofRates(
            "Sold/s",
            kinds,
            Kind::name,
            rounds,
            Target.atLeast(
                0.8, "Many purchases ÷ fresh", rounds.ratio(old, fresh, Sample::perSecond)),
            Target.atLeast(0.8, "Many items ÷ fresh", rounds.ratio(wide, fresh, Sample::perSecond)))
        .and(walks);
  }

  /**
   * The requests that read a whole feed. Purchases wait for as long as one of their calls lasts.
   */
  private static Table walks(Field field, Sale sale) {
    Seller.Stockade instance = field.stockadeInstance();
    RedisServer redis = field.stockade().redis();
    String purchases = Table.whole((double) (sale.stockPerItem() - instance.available(sale)));
    return new Table("Over " + purchases + " purchases", "Seconds", "Longest Redis call, ms")
        .add(timed("An audit", redis, () -> instance.audit(sale)))
        .add(timed("A listing by buyer", redis, () -> instance.searchInVain(sale)));
  }

  private static String[] timed(String name, RedisServer redis, Runnable walk) {
    redis.startTimingCalls();
    long start = System.nanoTime();
    walk.run();
    double seconds = (System.nanoTime() - start) / 1e9;
    return new String[] {
      name, Table.decimal(seconds, 1), Table.decimal(redis.longestCallMillis(), 1)
    };
  }

  private static Sale fill(Contender stockade, Settings settings) {
    System.err.println("  selling " + Table.whole(settings.purchases) + " units");
    Sale sale = stockade.open(Sale.endless());
    while (sale.stockPerItem() - stockade.settled(sale) < settings.purchases) {
      settings.turn().run(stockade.instances(), sale);
    }
    return sale;
  }
}
