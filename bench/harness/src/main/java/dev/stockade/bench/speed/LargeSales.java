package dev.stockade.bench.speed;

import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.StockadeSeller;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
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
    Table walks = walks(stockade, filled, fill(stockade, filled, settings.purchases / 2));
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
    return new Result(Result.rates(kinds, Kind::name, rounds), walks);
  }

  /** The requests that read a whole feed. */
  private static Table walks(Contender contender, Sale sale, long purchases) {
    System.err.println("  reading them");
    StockadeSeller stockade = contender.stockade();
    WholeSale whole = new WholeSale(stockade, sale, purchases);
    RedisServer redis = contender.redis();
    return new Timings("Over " + Table.whole((double) purchases) + " purchases")
        .add("The feed, page by page", redis.time(whole::readFeed))
        .add(
            "A listing by buyer",
            redis.time(() -> stockade.finds(sale.path() + "/purchases?buyer=nobody")))
        .add("The audit", redis.time(() -> stockade.audit(sale)))
        .add("The CSV export", redis.time(whole::export))
        .table();
  }

  /** Sells until the sale has so many purchases or a few more, and returns how many. */
  private static long fill(Contender stockade, Sale sale, int purchases) {
    System.err.println("  selling up to " + Table.whole(purchases) + " units");
    Wrk load = Wrk.purchases(Settings.CONNECTIONS, FILL_SECONDS);
    long sold;
    while ((sold = stockade.settled(sale)) < purchases) {
      load.run(stockade.instances(), sale).expectOnly(201);
    }
    return sold;
  }
}
