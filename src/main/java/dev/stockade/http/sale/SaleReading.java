package dev.stockade.http.sale;

import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Sale;
import io.vertx.core.Future;
import io.vertx.ext.web.RoutingContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Reads a sale, for one event loop. A shop's pages do that all the time, so it is a heavy read only
 * where it may concern many items.
 */
final class SaleReading implements Route.Endpoint {
  private static final int FEW_ITEMS = 200;
  private static final int LONGEST_QUERY_FOR_FEW_ITEMS = 2_048;
  private static final int MOST_REMEMBERED = 10_000;

  private final Set<String> smallWhenLastRead = new HashSet<>();

  @Override
  public boolean isLight(RoutingContext request) {
    String query = request.request().query();
    return (query != null && query.startsWith("sku="))
        ? query.length() <= LONGEST_QUERY_FOR_FEW_ITEMS
        : smallWhenLastRead.contains(request.pathParam("sale"));
  }

  @Override
  public Future<Reply> answer(Exchange exchange) {
    List<String> skus = exchange.query().only("sku").texts("sku");
    return exchange.ask(
        new Command.GetSale(exchange.sale(), skus),
        sale -> {
          remember(sale);
          return Reply.json(200, out -> SaleJson.write(out, sale));
        });
  }

  private void remember(Sale sale) {
    if (smallWhenLastRead.size() == MOST_REMEMBERED) {
      smallWhenLastRead.clear();
    }
    if (sale.itemCount() <= FEW_ITEMS) {
      smallWhenLastRead.add(sale.id());
    } else {
      smallWhenLastRead.remove(sale.id());
    }
  }
}
