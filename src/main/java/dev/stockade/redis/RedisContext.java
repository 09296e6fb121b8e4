package dev.stockade.redis;

import dev.stockade.metrics.Metrics;
import io.vertx.core.Future;
import io.vertx.core.Vertx;

/** What the parts of one {@link RedisClient} share. */
record RedisContext(Vertx vertx, RedisSettings settings, Topology topology, Metrics metrics) {
  Future<Connection> connect(Address address) {
    return Connection.toServer(vertx, settings, address);
  }
}
