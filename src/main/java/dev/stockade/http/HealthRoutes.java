package dev.stockade.http;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import java.util.List;

/** Probes and metrics. */
final class HealthRoutes {
  private HealthRoutes() {}

  static List<Route> all(HttpShared shared, Access forMetrics) {
    return List.of(
        new Route(
            "livez",
            HttpMethod.GET,
            "/livez",
            Access.ANYONE,
            exchange -> Future.succeededFuture(ok())),
        new Route(
            "readyz",
            HttpMethod.GET,
            "/readyz",
            Access.ANYONE,
            exchange -> Future.succeededFuture(readiness(shared.health()))),
        new Route(
            "metrics",
            HttpMethod.GET,
            "/metrics",
            forMetrics,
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
