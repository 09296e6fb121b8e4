package dev.stockade.http.route;

import dev.stockade.auth.Permission;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import java.util.List;

/**
 * One operation of the API. There is no way to add a route without saying who may call it, and what
 * it competes with.
 *
 * @param operationId its name in openapi.yaml, and in the metrics
 * @param path in the router's syntax, such as {@code /v1/sales/:sale}
 */
public record Route(
    String operationId,
    HttpMethod method,
    String path,
    Permission permission,
    Pool pool,
    int bodyLimit,
    Endpoint endpoint) {
  public static final int SMALL_BODY = 128 * 1024;
  public static final int LARGE_BODY = 4 * 1024 * 1024;

  /** It may throw or fail: either becomes a problem response. */
  public interface Endpoint {
    Future<Reply> answer(Exchange exchange);

    /** Whether this request for a heavy read is known to cost little, and so counts as ordinary. */
    default boolean isLight(RoutingContext request) {
      return false;
    }

    /** Has the last word on every reply, including one to a request that was not admitted. */
    default Reply finish(RoutingContext request, Reply reply) {
      return reply;
    }
  }

  public Route(
      String operationId,
      HttpMethod method,
      String path,
      Permission permission,
      Pool pool,
      Endpoint endpoint) {
    this(operationId, method, path, permission, pool, SMALL_BODY, endpoint);
  }

  /** HEAD comes with every GET. */
  public List<HttpMethod> methods() {
    return method.equals(HttpMethod.GET) ? List.of(method, HttpMethod.HEAD) : List.of(method);
  }
}
