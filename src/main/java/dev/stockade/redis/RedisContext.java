package dev.stockade.redis;

import dev.stockade.metrics.Metrics;
import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.Dialer;
import dev.stockade.redis.fitness.ServerCheck;
import dev.stockade.redis.replication.RecentReplicas;
import dev.stockade.redis.replication.ReplicaTracker;
import dev.stockade.redis.replication.ReplicaWait;
import dev.stockade.redis.replication.WaitReplicas;
import dev.stockade.redis.topology.ClusterTopology;
import dev.stockade.redis.topology.SentinelTopology;
import dev.stockade.redis.topology.Topology;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;

/** What the parts of one {@link RedisClient} share. */
record RedisContext(
    Vertx vertx,
    RedisSettings settings,
    Dialer dialer,
    Topology topology,
    RecentReplicas recentReplicas,
    Metrics metrics) {
  /** Longer than the time between two checks of a master. */
  private static final Duration UNTIL_NEXT_CHECK = Duration.ofSeconds(3);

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
    return new RedisContext(
        vertx, settings, dialer, topology, new RecentReplicas(System::nanoTime), metrics);
  }

  Future<Connection> connect(Address address) {
    return dialer.connect(address);
  }

  ServerCheck serverCheck(Address master) {
    WaitReplicas wanted = settings.waitReplicas();
    boolean awaitsReplica =
        wanted.isDiscovered()
            ? topology.replicasOf(master).expected()
                || recentReplicas.anyLeftAfter(UNTIL_NEXT_CHECK)
            : wanted.count() > 0;
    return settings.serverCheck(awaitsReplica);
  }

  ReplicaTracker replicaTracker(Address master, Connection connection) {
    return new ReplicaTracker(
        topology, dialer, master, connection, recentReplicas, settings.waitReplicas());
  }

  ReplicaWait replicaWait(ReplicaTracker tracker) {
    return new ReplicaWait(
        vertx, metrics, settings.waitReplicas(), settings.replicaWaitMillis(), tracker);
  }
}
