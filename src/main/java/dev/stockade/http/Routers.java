package dev.stockade.http;

import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.http.socket.ConnectionLimiter;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds a port's router, with a problem for each request that matches none of its routes. */
final class Routers {
  private Routers() {}

  static Router of(
      Vertx vertx, List<Route> routes, RequestPipeline pipeline, ConnectionLimiter connections) {
    Router router = Router.router(vertx);
    // The router's own 405 does not tell an error handler what belongs in Allow.
    Map<String, String> allowed = new LinkedHashMap<>();
    for (Route route : routes) {
      io.vertx.ext.web.Route matcher = router.route(route.path());
      for (HttpMethod method : route.methods()) {
        matcher.method(method);
        allowed.merge(route.path(), method.name(), (a, b) -> a + ", " + b);
      }
      matcher.handler(pipeline.handlerOf(route, connections));
    }
    allowed.forEach(
        (path, methods) ->
            router
                .route(path)
                .handler(http -> pipeline.reject(http.request(), notAllowed(methods))));
    Reply malformed =
        Problems.reply(400, "invalid-request", "The URL or the Host header is malformed.");
    Reply notFound = Problems.reply(404, "not-found", "There is no such route. See /docs.");
    return router
        .errorHandler(400, http -> pipeline.reject(http.request(), malformed))
        .errorHandler(404, http -> pipeline.reject(http.request(), notFound));
  }

  private static Reply notAllowed(String methods) {
    return Problems.reply(405, "method-not-allowed", "The route takes " + methods + ". See /docs.")
        .with("Allow", methods);
  }
}
