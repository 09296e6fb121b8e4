package dev.stockade.http.health;

import dev.stockade.auth.Permission;
import dev.stockade.config.ConnectionLimits;
import dev.stockade.http.route.Pool;
import dev.stockade.http.route.Problems;
import dev.stockade.http.route.Reply;
import dev.stockade.http.route.Route;
import dev.stockade.http.socket.ConnectionLimiter;
import dev.stockade.http.socket.Sockets;
import dev.stockade.metrics.Metrics;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code /livez}, {@code /readyz} and {@code /metrics}. */
public final class HealthRoutes {
  /** Any thread may ask it. */
  public interface Readiness {
    /** A sentence, or null when the process is ready. */
    @Nullable String whyUnready();
  }

  private record Probe(String name, boolean isPublic, Function<Vertx, Future<Reply>> answer) {
    String path() {
      return "/" + name;
    }
  }

  private final List<Probe> probes;
  private final Metrics metrics;

  public HealthRoutes(Readiness readiness, Metrics metrics) {
    this.metrics = metrics;
    probes =
        List.of(
            new Probe("livez", true, vertx -> Future.succeededFuture(verdict(null))),
            new Probe(
                "readyz", true, vertx -> Future.succeededFuture(verdict(readiness.whyUnready()))),
            new Probe(
                "metrics", false, vertx -> vertx.executeBlocking(() -> scrape(metrics), false)));
  }

  /** As routes of the service. */
  public List<Route> all(Permission forMetrics) {
    return probes.stream()
        .map(
            probe ->
                new Route(
                    probe.name(),
                    HttpMethod.GET,
                    probe.path(),
                    probe.isPublic() ? Permission.NONE : forMetrics,
                    Pool.NONE,
                    exchange -> probe.answer().apply(exchange.http().vertx())))
        .toList();
  }

  /** Serves them alone and with no key, for a program that has no API. */
  public Future<HttpServer> listen(Vertx vertx, String host, int port, ConnectionLimits limits) {
    HttpServerOptions options = new HttpServerOptions().setHttp2ClearTextEnabled(false);
    ConnectionLimiter connections = new ConnectionLimiter("management", limits, options, metrics);
    Router router = Router.router(vertx);
    for (Probe probe : probes) {
      router
          .route(probe.path())
          .method(HttpMethod.GET)
          .method(HttpMethod.HEAD)
          .handler(http -> answer(probe, http, connections));
    }
    return Sockets.listen(vertx, connections.newServer(vertx, router), host, port);
  }

  private static void answer(Probe probe, RoutingContext http, ConnectionLimiter connections) {
    connections.workBegan(http.request().connection());
    probe
        .answer()
        .apply(http.vertx())
        .otherwise(Problems::of)
        .onSuccess(reply -> reply.putHead(http.response()).end(reply.body()))
        .onComplete(any -> connections.workEnded(http.request().connection()));
  }

  private static Reply verdict(@Nullable String whyUnready) {
    return whyUnready == null
        ? Reply.json(200, out -> out.text("status", "ok"))
        : Problems.reply(503, "unavailable", whyUnready);
  }

  private static Reply scrape(Metrics metrics) {
    return Reply.of(
        200, "text/plain; version=0.0.4; charset=utf-8", Buffer.buffer(metrics.scrape()));
  }
}
