package dev.stockade.bench.speed;

import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import dev.stockade.bench.report.Target;
import java.util.List;
import java.util.function.Supplier;

/** Whether a sale slows down as it gains purchases or items. */
final class LargeSales {
  private static final int ITEMS = 10_000;
  private static final int FILL_SECONDS = 2;

  private record Kind(String name, Supplier<Sale> sale) {}

  private LargeSales() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    Contender stockade = stage.field().stockade();
    stockade.redis().flush();
    Sale filled = stockade.open(Sale.endless());
    Table walks = walks(stage.field(), filled, fill(stockade, filled, settings.purchases / 2));
    fill(stockade, filled, settings.purchases);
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
            Target.atLeast(
                0.8, "Many purchases ÷ fresh", rounds.ratio(old, fresh, Sample::perSecond)),
            Target.atLeast(0.8, "Many items ÷ fresh", rounds.ratio(wide, fresh, Sample::perSecond)))
        .and(walks);
  }

  /** The requests that read a whole feed. */
  private static Table walks(Field field, Sale sale, long purchases) {
    System.err.println("  reading them");
    Seller.Stockade instance = field.stockadeInstance();
    RedisServer redis = field.stockade().redis();
    return new Timings("Over " + Table.whole((double) purchases) + " purchases")
        .add("The feed, page by page", redis.time(() -> expect(purchases, instance.readFeed(sale))))
        .add("A listing by buyer", redis.time(() -> instance.searchInVain(sale)))
        .add("The audit", redis.time(() -> instance.audit(sale)))
        .add("The CSV export", redis.time(() -> expect(purchases, instance.export(sale))))
        .table();
  }

  /** The feed begins with the sale's creation, and the export with its header. */
  private static void expect(long purchases, long entries) {
    if (entries != purchases + 1) {
      throw new IllegalStateException(
          "Read " + entries + " entries of " + purchases + " purchases");
    }
  }

  /** Sells until the sale has so many purchases or a few more, and returns how many. */
  private static long fill(Contender stockade, Sale sale, int purchases) {
    System.err.println("  selling up to " + Table.whole(purchases) + " units");
    Wrk load = Wrk.purchases(Settings.CONNECTIONS, FILL_SECONDS);
    long sold;
    while ((sold = sale.stockPerItem() - stockade.settled(sale)) < purchases) {
      load.run(stockade.instances(), sale).expectOnly(201);
    }
    return sold;
  }
}
