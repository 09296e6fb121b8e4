package dev.stockade.http.purchase;

import dev.stockade.auth.Permission;
import dev.stockade.http.load.Admission;
import dev.stockade.http.load.RequestRecorder;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.RefusalReplies;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Refusal;
import dev.stockade.json.EventJson;
import dev.stockade.json.Fields;
import dev.stockade.json.PurchaseJson;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.ArrayList;
import java.util.List;

/** Every route about purchases, and the handlers of those that find and list them. */
public final class PurchaseRoutes {
  private static final String PURCHASES = PurchaseOperation.PURCHASES;

  private PurchaseRoutes() {}

  /** For one event loop. The router tries routes in order, so those of a rush come first. */
  public static List<Route> all(Admission admission, RequestRecorder recorder) {
    List<Route> routes = new ArrayList<>();
    PurchaseOperations.ALL.forEach(operation -> routes.add(operation.route()));
    routes.add(new BatchEndpoint(admission, recorder).route());
    routes.addAll(searches());
    routes.add(BlockRoute.route());
    return routes;
  }

  private static List<Route> searches() {
    return List.of(
        new Route(
            "lookupPurchase",
            HttpMethod.POST,
            PURCHASES + "/lookup",
            Permission.BUY,
            Pool.ORDINARY,
            PurchaseRoutes::lookUp),
        new Route(
            "listPurchases",
            HttpMethod.GET,
            PURCHASES,
            Permission.READ_ALL,
            Pool.HEAVY_READS,
            PurchaseRoutes::list),
        new Route(
            "listPurchaseEvents",
            HttpMethod.GET,
            PURCHASES + "/:id/events",
            Permission.READ_ALL,
            Pool.HEAVY_READS,
            PurchaseRoutes::history),
        new Route(
            "searchPurchases",
            HttpMethod.GET,
            "/v1/purchases",
            Permission.READ_ALL,
            Pool.HEAVY_READS,
            PurchaseRoutes::search));
  }

  private static Future<Reply> lookUp(Exchange exchange) {
    exchange.refuseQuery();
    String sale = exchange.sale();
    Fields body = exchange.json().only("buyer", "idempotencyKey", "id");
    if (!body.has("id")) {
      String id = Ids.purchase(sale, body.optionalText("buyer"), body.text("idempotencyKey"));
      return exchange.ask(
          new Command.GetPurchase(sale, id),
          receipt -> PurchaseOperations.withToken(exchange, 200, receipt));
    }
    if (body.has("idempotencyKey")) {
      throw body.invalid("id", "stands in place of idempotencyKey: send one of the two");
    }
    String buyer = body.text("buyer");
    return exchange.ask(
        new Command.GetPurchase(sale, PurchaseOperations.id(body.text("id"))),
        receipt ->
            buyer.equals(receipt.purchase().buyer())
                ? PurchaseOperations.withToken(exchange, 200, receipt)
                : RefusalReplies.of(Refusal.PURCHASE_NOT_FOUND));
  }

  private static Future<Reply> list(Exchange exchange) {
    Command.ListPurchases list = PurchaseRequests.list(exchange.sale(), exchange.query());
    if (PurchaseExport.isWanted(exchange)) {
      return PurchaseExport.stream(exchange, list.filter());
    }
    return exchange.ask(list, PurchaseRoutes::page);
  }

  private static Future<Reply> search(Exchange exchange) {
    return exchange.ask(
        PurchaseRequests.search(exchange.caller().prefixes(), exchange.query()),
        PurchaseRoutes::page);
  }

  private static Future<Reply> history(Exchange exchange) {
    exchange.refuseQuery();
    return exchange.ask(
        new Command.ReadHistory(exchange.sale(), PurchaseOperations.id(exchange)),
        events ->
            Reply.json(
                200, out -> out.objects("events", events, event -> EventJson.write(out, event))));
  }

  private static Reply page(Page<Purchase> page) {
    return Reply.json(
        200,
        out ->
            out.objects("purchases", page.entries(), purchase -> PurchaseJson.write(out, purchase))
                .text("next", page.next()));
  }
}
