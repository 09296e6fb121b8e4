package dev.stockade.bus;

import dev.stockade.inventory.Ids;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.RedisSettings;
import dev.stockade.store.Keys;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.eventbus.MessageConsumerOptions;
import java.util.function.BooleanSupplier;

/** Owns one event loop's connections to Redis, and runs the commands sent to its address. */
public final class InventoryVerticle extends VerticleBase {
  private final String address = "inventory." + Ids.random();
  private final Promise<Void> firstContact = Promise.promise();
  private final RedisSettings settings;
  private final Keys keys;
  private final Metrics metrics;
  private final BooleanSupplier stopping;
  private boolean sweeps = true;
  private Runnable closeAll = () -> {};

  public InventoryVerticle(
      RedisSettings settings, Keys keys, Metrics metrics, BooleanSupplier stopping) {
    this.settings = settings;
    this.keys = keys;
    this.metrics = metrics;
    this.stopping = stopping;
  }

  /** Before it is deployed, on an event loop that may be too busy to expire holds on time. */
  public InventoryVerticle withoutSweeping() {
    sweeps = false;
    return this;
  }

  /** Valid once the verticle is deployed. */
  public InventoryClient inventory() {
    return new InventoryClient(vertx, address);
  }

  /** Completes when Redis has first answered. */
  public Future<Void> firstContact() {
    return firstContact.future();
  }

  @Override
  public Future<?> start() {
    RedisClient redis = new RedisClient(vertx, settings, metrics);
    Dispatcher dispatcher = new Dispatcher(new StoreContext(vertx, redis, keys, metrics), stopping);
    closeAll =
        () -> {
          dispatcher.close();
          redis.close();
        };
    redis.firstContact().onSuccess(connected -> dispatcher.startIndexing());
    if (sweeps) {
      redis.firstContact().onSuccess(connected -> dispatcher.startSweeping());
    }
    redis.firstContact().onComplete(firstContact);
    metrics.gauge(
        "stockade.redis.masters.unavailable",
        "Redis masters that cannot be used",
        redis::mastersUnavailable);
    // The bus drops what overflows its buffer. The HTTP side bounds requests in flight instead.
    MessageConsumerOptions options =
        new MessageConsumerOptions()
            .setAddress(address)
            .setLocalOnly(true)
            .setMaxBufferedMessages(Integer.MAX_VALUE);
    return vertx
        .eventBus()
        .<Envelope>consumer(options, message -> message.body().run(dispatcher))
        .completion();
  }

  @Override
  public Future<?> stop() {
    closeAll.run();
    return Future.succeededFuture();
  }
}
