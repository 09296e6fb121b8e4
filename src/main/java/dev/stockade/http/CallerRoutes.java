package dev.stockade.http;

import static java.util.Objects.requireNonNull;

import dev.stockade.auth.Caller;
import dev.stockade.auth.Permission;
import dev.stockade.http.route.Exchange;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.List;

/** Tells callers whose key they hold. */
final class CallerRoutes {
  private CallerRoutes() {}

  static List<Route> all() {
    // It needs no Redis, so signing in to the console works during a rush or an outage.
    return List.of(
        new Route(
            "getMe", HttpMethod.GET, "/v1/me", Permission.IDENTIFY, Pool.NONE, CallerRoutes::me));
  }

  private static Future<Reply> me(Exchange exchange) {
    exchange.refuseQuery();
    Caller caller = exchange.caller();
    String role = requireNonNull(caller.role()).word();
    return Future.succeededFuture(
        Reply.json(
            200,
            out ->
                out.text("name", caller.name())
                    .text("role", role)
                    .texts("prefixes", caller.prefixes().values())));
  }
}
