package dev.stockade.store;

import dev.stockade.metrics.Metrics;
import dev.stockade.redis.Call;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.Script;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Request;
import java.util.function.Consumer;

/** What the parts of a store share. It belongs to one event loop. */
public record StoreContext(Vertx vertx, RedisClient redis, Keys keys, Metrics metrics) {
  /** A call on all the keys of a sale. */
  Call.OfScript call(Script script, String sale, Consumer<Request> arguments) {
    return new Call.OfScript(script, keys.ofSale(sale), arguments);
  }
}
