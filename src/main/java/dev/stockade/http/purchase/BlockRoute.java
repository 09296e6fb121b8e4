package dev.stockade.http.purchase;

import dev.stockade.auth.Permission;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.Limits;
import dev.stockade.json.Fields;
import dev.stockade.json.IdentityJson;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Blocking buyers and identities, and lifting their blocks. */
final class BlockRoute {
  private BlockRoute() {}

  static Route route() {
    return new Route(
        "blockBuyers",
        HttpMethod.POST,
        "/v1/sales/:sale/blocks",
        Permission.MANAGE,
        Pool.ORDINARY,
        Route.LARGE_BODY,
        BlockRoute::answer);
  }

  private static Future<Reply> answer(Exchange exchange) {
    String sale = exchange.sale();
    boolean dryRun = exchange.query().only("dryRun").isTrue("dryRun");
    return exchange
        .offLoop(() -> read(sale, exchange.json(), dryRun, exchange.caller().actor()))
        .compose(
            block ->
                exchange.ask(
                    block,
                    blocked ->
                        Reply.json(200, out -> out.number("cancelled", blocked.cancelled()))));
  }

  private static Command.Block read(
      String sale, Fields body, boolean dryRun, @Nullable String actor) {
    body.only("buyers", "identities", "blocked", "reason");
    List<String> buyers =
        body.hasElements("buyers") ? body.exactTexts("buyers", Limits.BLOCKS) : List.of();
    List<String> identities = IdentityJson.read(sale, body, Limits.BLOCKS);
    if (buyers.isEmpty() && identities.isEmpty()) {
      throw body.invalid("buyers", "or identities must name somebody");
    }
    return new Command.Block(
        sale,
        buyers,
        identities,
        !body.has("blocked") || body.flag("blocked"),
        dryRun,
        body.optionalText("reason"),
        actor);
  }
}
