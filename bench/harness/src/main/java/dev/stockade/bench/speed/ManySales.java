package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Await;
import dev.stockade.bench.lab.Burst;
import dev.stockade.bench.lab.Request;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.report.Table;
import java.util.List;
import java.util.stream.Stream;

/** One search over many sales with a purchase each, which has to look at all of them. */
final class ManySales {
  /** Creating a sale is an administrator's request, and those are not made in crowds. */
  private static final int CONNECTIONS = 8;

  private ManySales() {}

  static Result run(Stage stage) {
    Settings settings = stage.settings();
    Contender stockade = stage.field().stockade();
    stockade.redis().flush();
    List<Sale> sales = Stream.generate(Sale::endless).limit(settings.operations).toList();
    Burst burst = new Burst(stockade.stockade().service(), CONNECTIONS);
    burst.send(sales.size(), 201, number -> create(sales.get(number)));
    burst.send(sales.size(), 201, number -> Request.purchase(sales.get(number)));
    new SearchIndex(stockade.redis()).awaitAll();
    String title = "A search over " + Table.whole((double) sales.size()) + " sales";
    Result result =
        new Rows(settings)
            .add("search", settings.fewerRounds(), each -> search(each, title))
            .measure(stockade);
    stockade.redis().flush();
    return result;
  }

  private static Request create(Sale sale) {
    return Request.put(sale.path(), "{\"items\":[{\"sku\":\"" + sale.id() + "\",\"stock\":1}]}");
  }

  private static List<Figure> search(Contender contender, String title) {
    Runnable search =
        () -> {
          if (contender.stockade().finds("/v1/purchases?q=nobody")) {
            throw new IllegalStateException("The search found a buyer who does not exist");
          }
        };
    double before = contender.redis().cpuSeconds();
    double seconds = Await.secondsFor(search);
    return List.of(
        Figure.seconds(title, seconds),
        Figure.seconds("Redis's CPU for it", contender.redis().cpuSeconds() - before));
  }
}
