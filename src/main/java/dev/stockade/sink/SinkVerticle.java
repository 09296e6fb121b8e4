package dev.stockade.sink;

import static java.util.Objects.requireNonNull;

import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisClient;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpServer;
import io.vertx.core.json.JsonObject;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sink, with its probes and metrics. Whenever it ends, it has nothing to finish. */
public final class SinkVerticle extends VerticleBase {
  private static final Logger log = LoggerFactory.getLogger(SinkVerticle.class);

  private final SinkSettings settings;
  private final Metrics metrics = new Metrics();
  private @Nullable RedisClient redis;
  private @Nullable Copier copier;

  public SinkVerticle(SinkSettings settings) {
    this.settings = settings;
  }

  /** It fails only if it cannot listen. It waits for Redis and PostgreSQL as long as it takes. */
  @Override
  public Future<?> start() {
    RedisClient redis = new RedisClient(vertx, settings.redis(), metrics);
    Copier copier =
        new Copier(new StoreContext(vertx, redis, settings.keys(), metrics), settings.postgres());
    this.redis = redis;
    this.copier = copier;
    return listen(copier)
        .onSuccess(
            listening -> {
              log.info("Copying from {} to {}", settings.redis(), settings.postgres());
              redis.firstContact().onSuccess(connected -> copier.start());
            });
  }

  @Override
  public Future<?> stop() {
    requireNonNull(copier).stop();
    requireNonNull(redis).close();
    metrics.close();
    return Future.succeededFuture();
  }

  private Future<HttpServer> listen(Copier copier) {
    Integer port = settings.managementPort();
    if (port == null) {
      return Future.succeededFuture();
    }
    Router router = Router.router(vertx);
    router.get("/livez").handler(request -> answerProbe(request, true));
    router.get("/readyz").handler(request -> answerProbe(request, copier.isReady()));
    router.get("/metrics").blockingHandler(this::answerScrape);
    return vertx.createHttpServer().requestHandler(router).listen(port, settings.managementHost());
  }

  private static void answerProbe(RoutingContext request, boolean ok) {
    if (ok) {
      request.json(JsonObject.of("status", "ok"));
      return;
    }
    String detail = "Redis or PostgreSQL has not yet answered: see the log.";
    request
        .response()
        .setStatusCode(503)
        .putHeader("Content-Type", "application/problem+json")
        .end(
            JsonObject.of(
                    "status",
                    503,
                    "title",
                    "Service Unavailable",
                    "code",
                    "unavailable",
                    "detail",
                    detail)
                .toBuffer());
  }

  private void answerScrape(RoutingContext request) {
    request
        .response()
        .putHeader("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
        .end(metrics.scrape());
  }
}
