package dev.stockade.http;

import dev.stockade.http.auth.Permission;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import java.util.List;

/** Probes and metrics. */
final class HealthRoutes {
  private HealthRoutes() {}

  static List<Route> all(HttpShared shared, Permission forMetrics) {
    return List.of(
        new Route(
            "livez",
            HttpMethod.GET,
            "/livez",
            Permission.NONE,
            Pool.NONE,
            exchange -> Future.succeededFuture(ok())),
        new Route(
            "readyz",
            HttpMethod.GET,
            "/readyz",
            Permission.NONE,
            Pool.NONE,
            exchange -> Future.succeededFuture(readiness(shared.health()))),
        new Route(
            "metrics",
            HttpMethod.GET,
            "/metrics",
            forMetrics,
            Pool.NONE,
            exchange ->
                exchange.offLoop(
                    () ->
                        Reply.of(
                            200,
                            "text/plain; version=0.0.4; charset=utf-8",
                            Buffer.buffer(shared.metrics().scrape())))));
  }

  private static Reply readiness(Health health) {
    if (health.isReady()) {
      return ok();
    }
    return Problems.reply(
        503,
        "unavailable",
        health.isStopping()
            ? "The service is stopping."
            : "The service is starting, or Redis has not yet answered: see the log.");
  }

  private static Reply ok() {
    return Reply.json(200, out -> out.text("status", "ok"));
  }
}
