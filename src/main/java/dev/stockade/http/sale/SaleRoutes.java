package dev.stockade.http.sale;

import dev.stockade.auth.Permission;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Sale;
import dev.stockade.inventory.StockChange;
import dev.stockade.json.Fields;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.function.Function;

/** Creating, reading, changing and deleting sales. */
public final class SaleRoutes {
  private static final String SALE = "/v1/sales/:sale";

  private SaleRoutes() {}

  public static List<Route> all() {
    return List.of(
        new Route(
            "getSale",
            HttpMethod.GET,
            SALE,
            Permission.READ_ONE,
            Pool.HEAVY_READS,
            new SaleReading()),
        new Route(
            "listSales",
            HttpMethod.GET,
            "/v1/sales",
            Permission.READ_ALL,
            Pool.HEAVY_READS,
            SaleRoutes::list),
        new Route(
            "createSale",
            HttpMethod.PUT,
            SALE,
            Permission.MANAGE,
            Pool.ORDINARY,
            Route.LARGE_BODY,
            SaleCreation::answer),
        new Route(
            "changeSale",
            HttpMethod.PATCH,
            SALE,
            Permission.MANAGE,
            Pool.ORDINARY,
            Route.LARGE_BODY,
            SaleRoutes::change),
        new Route(
            "changeStock",
            HttpMethod.POST,
            SALE + "/stock-changes",
            Permission.MANAGE,
            Pool.ORDINARY,
            Route.LARGE_BODY,
            SaleRoutes::changeStock),
        new Route(
            "deleteSale",
            HttpMethod.DELETE,
            SALE,
            Permission.MANAGE,
            Pool.ORDINARY,
            SaleRoutes::delete));
  }

  private static Future<Reply> list(Exchange exchange) {
    Fields query = exchange.query().only("state", "cursor", "limit");
    int limit = (int) query.number("limit", 1, Limits.PAGE_SIZE, Limits.DEFAULT_PAGE_SIZE);
    return exchange.ask(
        new Command.ListSales(
            exchange.caller().prefixes(),
            query.optionalWord("state", Sale.State.values(), Sale.State::word),
            query.optionalText("cursor"),
            limit),
        listing ->
            Reply.json(
                200,
                out -> {
                  out.objects(
                      "sales", listing.page().entries(), sale -> SaleJson.writeSummary(out, sale));
                  if (!listing.unreadable().isEmpty()) {
                    out.texts("unreadable", listing.unreadable());
                  }
                  out.text("next", listing.page().next());
                }));
  }

  private static Future<Reply> change(Exchange exchange) {
    String sale = exchange.sale();
    String key = exchange.idempotencyKey();
    return readLarge(
            exchange, body -> SaleRequests.change(sale, body, key, exchange.caller().actor()))
        .compose(change -> exchange.ask(change, changed -> show(change, changed)));
  }

  private static Future<Reply> changeStock(Exchange exchange) {
    String sale = exchange.sale();
    String key = exchange.idempotencyKey();
    return readLarge(
            exchange, body -> SaleRequests.changeStock(sale, body, key, exchange.caller().actor()))
        .compose(
            change -> {
              List<String> created =
                  change.items().stream()
                      .filter(StockChange::create)
                      .map(StockChange::sku)
                      .toList();
              return exchange.ask(
                  change,
                  changed ->
                      Reply.json(200, out -> SaleJson.writeWithWarnings(out, changed, created)));
            });
  }

  private static Future<Reply> delete(Exchange exchange) {
    Fields query = exchange.query().only("force", "saleCreatedAt");
    return exchange.ask(
        new Command.DeleteSale(
            exchange.sale(), query.optionalTime("saleCreatedAt"), query.isTrue("force")),
        deletion -> Reply.empty(204));
  }

  private static <T> Future<T> readLarge(Exchange exchange, Function<Fields, T> read) {
    exchange.refuseQuery();
    return exchange.offLoop(() -> read.apply(exchange.json()));
  }

  private static Reply show(Command.ChangeSale change, Sale sale) {
    List<String> warnings = SaleJson.queueWarnings(change.named(), sale);
    return Reply.json(200, out -> SaleJson.write(out.warnings(warnings), sale));
  }
}
