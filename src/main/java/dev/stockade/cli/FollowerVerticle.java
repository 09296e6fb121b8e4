package dev.stockade.cli;

import static java.util.Objects.requireNonNull;

import dev.stockade.config.ConnectionLimits;
import dev.stockade.follow.Follower;
import dev.stockade.http.health.HealthRoutes;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisClient;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A follower with its connection to Redis, its probes and its metrics. */
public final class FollowerVerticle extends VerticleBase {
  private static final Logger log = LoggerFactory.getLogger(FollowerVerticle.class);
  // Only probes and scrapers call. The other files are for Redis and the destination.
  private static final ConnectionLimits PROBE_LIMITS =
      new ConnectionLimits(100, 4 << 20, Duration.ofSeconds(10), false);

  private final FollowerFlags.Settings settings;
  private final String destination;
  private final Function<StoreContext, Follower> factory;
  private final Metrics metrics = new Metrics();
  private @Nullable RedisClient redis;
  private @Nullable Follower follower;

  /** The destination is for the log, so it must hold no secret. */
  FollowerVerticle(
      FollowerFlags.Settings settings,
      String destination,
      Function<StoreContext, Follower> factory) {
    this.settings = settings;
    this.destination = destination;
    this.factory = factory;
  }

  /** It fails only if it cannot listen. It waits for both of its ends as long as it takes. */
  @Override
  public Future<?> start() {
    RedisClient redis = new RedisClient(vertx, settings.redis(), metrics);
    Follower follower = factory.apply(new StoreContext(vertx, redis, settings.keys(), metrics));
    this.redis = redis;
    this.follower = follower;
    return listen(follower)
        .onSuccess(
            listening -> {
              log.info("Following the feeds of {} for {}", settings.redis(), destination);
              redis.firstContact().onSuccess(connected -> follower.start());
            });
  }

  @Override
  public Future<?> stop() {
    return requireNonNull(follower)
        .stop()
        .andThen(
            any -> {
              requireNonNull(redis).close();
              metrics.close();
            });
  }

  private Future<?> listen(Follower follower) {
    Integer port = settings.managementPort();
    if (port == null) {
      return Future.succeededFuture();
    }
    String waiting = "It cannot follow the feeds yet: see the log.";
    return new HealthRoutes(() -> follower.isReady() ? null : waiting, metrics)
        .listen(vertx, settings.host(), port, PROBE_LIMITS);
  }
}
