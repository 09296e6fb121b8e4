package dev.stockade.app;

import dev.stockade.auth.ApiKey;
import dev.stockade.auth.Caller;
import dev.stockade.auth.KeyRing;
import dev.stockade.bus.InventoryVerticle;
import dev.stockade.config.ConnectionLimits;
import dev.stockade.config.HttpSettings;
import dev.stockade.fault.Deadline;
import dev.stockade.http.Audience;
import dev.stockade.http.HttpShared;
import dev.stockade.http.HttpVerticle;
import dev.stockade.http.health.Health;
import dev.stockade.inventory.Ids;
import dev.stockade.lock.Locks;
import dev.stockade.metrics.Metrics;
import dev.stockade.pass.PassVerifier;
import dev.stockade.redis.RedisSettings;
import dev.stockade.store.Keys;
import dev.stockade.tracing.Tracing;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has the JIT compile the purchase path before the first buyer comes, since a flash sale gives it
 * no time afterwards. A private copy of the service sells to a {@link Rehearsal}. It shares only
 * code and Redis with the real one, so no listing, sink or metric sees its sale.
 */
final class WarmUp implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(WarmUp.class);
  private static final String HOST = "127.0.0.1";
  private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(2);

  private final Vertx vertx;
  private final Metrics metrics = new Metrics();
  private final String key = Ids.token();

  /** It takes this Vert.x instance over, and closes it when it is done. */
  WarmUp(Vertx vertx) {
    this.vertx = vertx;
  }

  /** Never fails: a cold service is better than none. */
  Future<Void> run(
      Duration length, HttpSettings real, RedisSettings redis, Keys keys, Locks locks) {
    Deadline end = Deadline.in(length);
    InventoryVerticle inventory =
        new InventoryVerticle(redis, keys.forWarmUp(), metrics, () -> false);
    HttpShared shared =
        HttpShared.of(
            vertx,
            privately(real),
            HOST,
            new Health(),
            metrics,
            PassVerifier.none(),
            locks,
            Tracing.OFF);
    return vertx
        .deployVerticle(inventory)
        .compose(deployed -> inventory.firstContact())
        .map(connected -> new HttpVerticle(shared, inventory.inventory(), Audience.SHOP))
        .compose(http -> vertx.deployVerticle(http).map(http))
        .compose(http -> Rehearsal.run(vertx, HOST, http.port(), key, end))
        .timeout(length.plus(TIME_TO_CLEAN_UP).toMillis(), TimeUnit.MILLISECONDS)
        .onSuccess(bought -> log.info("Warmed up with {} purchases", bought))
        .onFailure(cause -> log.warn("The warm-up ended early: {}", cause.getMessage()))
        .<Void>mapEmpty()
        .otherwiseEmpty()
        .andThen(done -> close());
  }

  // Code that is compiled for an open service would be thrown away at the first key, and vice
  // versa.
  private HttpSettings privately(HttpSettings real) {
    boolean open = real.keys().isOpen();
    KeyRing keys = new KeyRing(open ? List.of() : List.of(new ApiKey(key, Caller.ANYBODY)));
    ConnectionLimits roomy =
        new ConnectionLimits(Rehearsal.IN_FLIGHT, Long.MAX_VALUE, real.idleTimeout(), false);
    return new HttpSettings(
        HOST,
        0,
        null,
        null,
        real.publicUrl(),
        keys,
        false,
        real.requestTimeout(),
        real.idleTimeout(),
        real.stallTimeout(),
        Rehearsal.IN_FLIGHT,
        real.maxUnsentBytes(),
        new ConnectionLimits.ByPort(roomy, roomy, roomy));
  }

  @Override
  public void close() {
    vertx.close();
    metrics.close();
  }
}
