package dev.stockade.redis.replication;

import dev.stockade.fault.Deadline;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.topology.Topology;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Learns whether what a connection has written is on the replicas that --wait-replicas asks for.
 */
public final class ReplicaWait {
  private static final Logger log = LoggerFactory.getLogger(ReplicaWait.class);
  private static final long POLL_MILLIS = 2;

  /** A master's answer to ROLE: how far it has written, and how far each replica has followed. */
  private record Role(long offset, Map<Address, Long> replicas) {
    static Role read(Response reply) {
      if (!reply.get(0).toString().equals("master")) {
        throw new IllegalStateException("it is no longer a master");
      }
      Map<Address, Long> replicas = new HashMap<>();
      for (Response replica : reply.get(2)) {
        replicas.put(
            new Address(replica.get(0).toString(), replica.get(1).toInteger()),
            replica.get(2).toLong());
      }
      return new Role(reply.get(1).toLong(), replicas);
    }
  }

  private final Vertx vertx;
  private final Topology topology;
  private final Metrics metrics;
  private final WaitReplicas wanted;
  private final long waitMillis;
  private final Address master;
  private final Connection connection;
  private Set<Address> connected = Set.of();
  private boolean hadReplicas;
  private boolean failing;

  public ReplicaWait(
      Vertx vertx,
      Topology topology,
      Metrics metrics,
      WaitReplicas wanted,
      long waitMillis,
      Address master,
      Connection connection) {
    this.vertx = vertx;
    this.topology = topology;
    this.metrics = metrics;
    this.wanted = wanted;
    this.waitMillis = waitMillis;
    this.master = master;
    this.connection = connection;
  }

  /** Waits for everything sent so far. The answer is false, never a failure, when in doubt. */
  Future<Boolean> confirm() {
    Deadline deadline = Deadline.in(Duration.ofMillis(waitMillis));
    Future<Boolean> confirmed =
        wanted.equals(WaitReplicas.ALL)
            ? confirmAll(deadline)
            : waitFor(wanted.count()).map(count -> count >= wanted.count());
    return confirmed
        // A round can outlast a failover, and a replica that stayed behind would still confirm it.
        .map(success -> success && topology.masters().contains(master))
        .otherwise(false)
        .onSuccess(success -> report(success, deadline));
  }

  private Future<Boolean> confirmAll(Deadline deadline) {
    Future<Role> written = role();
    Future<Integer> acknowledged = waitFor(countNeeded(replicas()));
    Future<Role> followed = role();
    return Future.all(written, acknowledged, followed)
        .compose(
            all -> {
              Topology.Replicas replicas = replicas();
              if (canCount(replicas) && acknowledged.result() >= countNeeded(replicas)) {
                return Future.succeededFuture(true);
              }
              return confirmEach(written.result().offset(), followed.result(), deadline);
            });
  }

  /** WAIT counts any replica, an excused one too, so this checks each one by its address. */
  private Future<Boolean> confirmEach(long offset, Role role, Deadline deadline) {
    Topology.Replicas replicas = replicas();
    Set<Address> upToDate = new HashSet<>();
    role.replicas()
        .forEach(
            (replica, reached) -> {
              if (reached >= offset) {
                upToDate.add(replica);
              }
            });
    if (upToDate.size() >= countNeeded(replicas)
        && (canCount(replicas) || upToDate.containsAll(needed(replicas)))) {
      return Future.succeededFuture(true);
    }
    if (deadline.remainingMillis() <= 0) {
      return Future.succeededFuture(false);
    }
    return vertx
        .timer(POLL_MILLIS)
        .compose(due -> role())
        .compose(next -> confirmEach(offset, next, deadline));
  }

  /**
   * Whether a count says which replicas have a write. Where the master and the arbiters know the
   * replicas by wholly different addresses, a count is all there is.
   */
  private boolean canCount(Topology.Replicas replicas) {
    return replicas.excused().isEmpty()
        && (replicas.promotable().containsAll(connected)
            || Collections.disjoint(replicas.promotable(), connected));
  }

  private int countNeeded(Topology.Replicas replicas) {
    int count =
        canCount(replicas)
            ? Math.max(replicas.promotable().size(), connected.size())
            : needed(replicas).size();
    return Math.max(count, replicas.expected() || hadReplicas ? 1 : 0);
  }

  // A replica that the arbiters have yet to discover could be promoted a moment from now.
  private Set<Address> needed(Topology.Replicas replicas) {
    Set<Address> needed = new HashSet<>(connected);
    needed.removeAll(replicas.excused());
    needed.addAll(replicas.promotable());
    return needed;
  }

  private Topology.Replicas replicas() {
    return topology.replicasOf(master);
  }

  private Future<Integer> waitFor(int count) {
    return connection
        .send(Request.cmd(Command.WAIT).arg(count).arg(waitMillis))
        .map(Response::toInteger);
  }

  private Future<Role> role() {
    return connection
        .send(Request.cmd(Command.ROLE))
        .map(Role::read)
        .onSuccess(
            role -> {
              connected = role.replicas().keySet();
              hadReplicas |= !connected.isEmpty();
            });
  }

  private void report(boolean success, Deadline deadline) {
    metrics.waitedForReplicas(System.nanoTime() - deadline.start());
    if (success && failing) {
      log.info("The replicas of Redis {} have caught up", master);
    } else if (!success && !failing && connection.isOpen()) {
      log.warn("Writes to Redis {} do not reach enough replicas, so its sales wait", master);
    }
    failing = !success;
  }
}
