package dev.stockade.http.purchase;

import dev.stockade.auth.Permission;
import dev.stockade.http.route.ApiRequest;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import java.util.function.Function;

/**
 * Something that a caller does with one purchase. Each is a route and also an action of a batch,
 * and both run the same handler.
 *
 * @param action its name in a batch
 * @param path what follows {@code /purchases} in its route
 */
record PurchaseOperation(
    String action,
    String operationId,
    HttpMethod method,
    String path,
    Permission permission,
    Function<ApiRequest, Future<Reply>> handler) {
  static final String PURCHASES = "/v1/sales/:sale/purchases";
  static final Pool POOL = Pool.ORDINARY;
  static final int BODY_LIMIT = Route.SMALL_BODY;

  boolean takesId() {
    return !path.isEmpty();
  }

  Route route() {
    return new Route(
        operationId,
        method,
        PURCHASES + path,
        permission,
        POOL,
        BODY_LIMIT,
        exchange -> {
          exchange.refuseQuery();
          return handler.apply(exchange);
        });
  }
}
