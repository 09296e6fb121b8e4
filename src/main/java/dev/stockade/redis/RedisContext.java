package dev.stockade.redis;

import dev.stockade.metrics.Metrics;
import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.Dialer;
import dev.stockade.redis.replication.Followers;
import dev.stockade.redis.replication.ReplicaWait;
import dev.stockade.redis.topology.ClusterTopology;
import dev.stockade.redis.topology.SentinelTopology;
import dev.stockade.redis.topology.Topology;
import io.vertx.core.Future;
import io.vertx.core.Vertx;

/** What the parts of one {@link RedisClient} share. */
record RedisContext(
    Vertx vertx, RedisSettings settings, Dialer dialer, Topology topology, Metrics metrics) {
  static RedisContext of(Vertx vertx, RedisSettings settings, Metrics metrics) {
    RedisUrl url = settings.url();
    Dialer dialer = settings.serverDialer(vertx);
    Topology topology =
        switch (url.kind()) {
          case STANDALONE -> new Topology.Standalone(url.seeds().get(0));
          case SENTINEL ->
              new SentinelTopology(url.seeds(), url.masterName(), settings.sentinelDialer(vertx));
          case CLUSTER -> new ClusterTopology(url.seeds(), dialer);
        };
    return new RedisContext(vertx, settings, dialer, topology, metrics);
  }

  Future<Connection> connect(Address address) {
    return dialer.connect(address);
  }

  Followers followers(Address master, Connection connection) {
    return new Followers(topology, dialer, master, connection);
  }

  ReplicaWait replicaWait(Followers followers) {
    return new ReplicaWait(
        vertx, metrics, settings.waitReplicas(), settings.replicaWaitMillis(), followers);
  }
}
