package dev.stockade.http.purchase;

import static java.util.Objects.requireNonNull;

import dev.stockade.auth.Caller;
import dev.stockade.auth.Permission;
import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Action;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Ids;
import dev.stockade.inventory.Page;
import dev.stockade.inventory.Purchase;
import dev.stockade.inventory.Receipt;
import dev.stockade.json.EventJson;
import dev.stockade.json.Fields;
import dev.stockade.json.PurchaseJson;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Buying, and everything that follows a purchase. */
public final class PurchaseRoutes {
  private static final String PURCHASES = "/v1/sales/:sale/purchases";

  private PurchaseRoutes() {}

  public static List<Route> all() {
    return List.of(
        new Route(
                "createPurchase",
                HttpMethod.POST,
                PURCHASES,
                Permission.BUY,
                Pool.ORDINARY,
                PurchaseRoutes::buy)
            .express(),
        action("confirm", Permission.BUY, PurchaseRequests::confirm).express(),
        action("cancel", Permission.AMEND, PurchaseRequests::cancel),
        action("extend", Permission.AMEND, PurchaseRequests::extend),
        action("refund", Permission.AMEND, PurchaseRequests::refund),
        action("change", Permission.BUY, PurchaseRequests::change),
        new Route(
            "lookupPurchase",
            HttpMethod.POST,
            PURCHASES + "/lookup",
            Permission.BUY,
            Pool.ORDINARY,
            PurchaseRoutes::lookUp),
        new Route(
            "getPurchase",
            HttpMethod.GET,
            PURCHASES + "/:id",
            Permission.READ_ONE,
            Pool.ORDINARY,
            PurchaseRoutes::get),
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

  private static Future<Reply> buy(Exchange exchange) {
    exchange.refuseQuery();
    Command.Buy buy =
        PurchaseRequests.buy(
            exchange.sale(), exchange.json(), exchange.idempotencyKey(), exchange.caller().actor());
    return exchange
        .ask(
            buy,
            receipt ->
                withToken(exchange, statusOfPurchase(receipt), receipt)
                    .with("Location", "/v1/sales/" + buy.sale() + "/purchases/" + buy.id()))
        .otherwise(
            cause ->
                cause instanceof OutcomeUnknownException unknown
                    ? Problems.outcomeUnknown(unknown, out -> out.text("id", buy.id()))
                    : Problems.of(cause));
  }

  private static Future<Reply> lookUp(Exchange exchange) {
    exchange.refuseQuery();
    String sale = exchange.sale();
    Fields body = exchange.json().only("buyer", "idempotencyKey");
    String id = Ids.purchase(sale, body.optionalText("buyer"), body.text("idempotencyKey"));
    return exchange.ask(
        new Command.GetPurchase(sale, id), receipt -> withToken(exchange, 200, receipt));
  }

  private static Future<Reply> get(Exchange exchange) {
    exchange.refuseQuery();
    return exchange.ask(
        new Command.GetPurchase(exchange.sale(), id(exchange)),
        receipt -> withoutToken(receipt, List.of()));
  }

  private static Future<Reply> list(Exchange exchange) {
    Command.ListPurchases list = PurchaseRequests.list(exchange.sale(), exchange.query());
    if (PurchaseExport.isWanted(exchange)) {
      return PurchaseExport.stream(exchange, list.filter());
    }
    return exchange.ask(list, PurchaseRoutes::page);
  }

  private static Future<Reply> search(Exchange exchange) {
    return exchange.ask(PurchaseRequests.search(exchange.query()), PurchaseRoutes::page);
  }

  private static Future<Reply> history(Exchange exchange) {
    exchange.refuseQuery();
    return exchange.ask(
        new Command.ReadHistory(exchange.sale(), id(exchange)),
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

  private static Route action(
      String name, Permission permission, BiFunction<Fields, Exchange, Action> read) {
    return new Route(
        name + "Purchase",
        HttpMethod.POST,
        PURCHASES + "/:id/" + name,
        permission,
        Pool.ORDINARY,
        exchange -> {
          exchange.refuseQuery();
          String sale = exchange.sale();
          Fields body = exchange.json();
          Action action = read.apply(body, exchange);
          return exchange.ask(
              new Command.Act(
                  sale,
                  id(exchange),
                  token(body, exchange.caller()),
                  action,
                  exchange.caller().actor()),
              acted -> withoutToken(acted.receipt(), acted.warnings()));
        });
  }

  private static @Nullable String token(Fields body, Caller caller) {
    if (!body.isTrue("force")) {
      return body.text("token");
    }
    caller.require(Permission.FORCE, "force");
    if (body.has("token")) {
      throw body.invalid("force", "stands in place of token: send one of the two");
    }
    return null;
  }

  // Redis says whether it is the sale or the purchase that is missing, and is spared long ids.
  private static String id(Exchange exchange) {
    String id = requireNonNull(exchange.http().pathParam("id"));
    return Ids.isWellFormed(id) ? id : "none";
  }

  private static int statusOfPurchase(Receipt receipt) {
    return receipt.place() != null ? 202 : receipt.isNew() ? 201 : 200;
  }

  private static Reply withToken(Exchange exchange, int status, Receipt receipt) {
    return Reply.json(
        status, out -> PurchaseJson.writeWithToken(out, receipt, exchange.publicUrl()));
  }

  private static Reply withoutToken(Receipt receipt, List<String> warnings) {
    return Reply.json(200, out -> PurchaseJson.writeWithoutToken(out.warnings(warnings), receipt));
  }
}
