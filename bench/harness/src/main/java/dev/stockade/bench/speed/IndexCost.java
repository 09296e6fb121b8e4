package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Table;
import java.util.List;

/** What the index takes from a rush, and what it takes to catch up afterwards. */
final class IndexCost {
  private static final int BATCH = 64;
  private static final int PURCHASES_PER_OPERATION = 10;

  private IndexCost() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    Contender stockade = stage.field().stockade();
    Wrk load = settings.turn().inBatchesOf(BATCH);
    Rounds<Boolean, Sample> rush =
        settings.alternate(List.of(true, false), indexed -> sell(stockade, load, indexed));
    Table table = new Table("", "");
    table.add(
        "A rush with the index ÷ one without", rush.describeRatio(true, false, Sample::perSecond));
    catchUp(stockade, PURCHASES_PER_OPERATION * settings.operations, table);
    return new Result(table);
  }

  private static Sample sell(Contender stockade, Wrk load, boolean indexed) {
    stockade.redis().flush();
    Sale sale = stockade.open(Sale.endless());
    return stockade.sell(load, indexed ? sale : new SearchIndex(stockade.redis()).holdBack(sale));
  }

  private static void catchUp(Contender stockade, int purchases, Table table) {
    stockade.redis().flush();
    SearchIndex index = new SearchIndex(stockade.redis());
    Sale sale = index.holdBack(stockade.open(Sale.endless()));
    new Burst(stockade.stockade().service()).buy(sale, purchases);
    index.release(sale);
    double seconds = Await.secondsFor(index::awaitAll);
    table.add(
        "Catching up with " + Table.whole((double) purchases) + " purchases, s",
        Table.decimal(seconds, 1));
    table.add(
        "Bytes for a purchase with a buyer",
        Table.decimal((double) index.bytes(sale) / purchases, 1));
    stockade.redis().flush();
  }
}
