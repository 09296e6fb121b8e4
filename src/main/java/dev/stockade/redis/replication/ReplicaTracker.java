package dev.stockade.redis.replication;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.Dialer;
import dev.stockade.redis.connection.Info;
import dev.stockade.redis.topology.Replica;
import dev.stockade.redis.topology.Topology;
import io.vertx.core.Future;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Knows which replicas a master has and how much of its writes each has. It combines what the
 * master says with what the Sentinels or the cluster say, and asks replicas themselves if need be.
 */
public final class ReplicaTracker {
  private static final Logger log = LoggerFactory.getLogger(ReplicaTracker.class);

  /** How long a list of replicas is trusted while writes go on. A first sync takes longer. */
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

  private final Topology topology;
  private final RecentReplicas recent;
  private final WaitReplicas wanted;
  private final Address master;
  private final Connection connection;
  private final ReplicaConnections lines;
  private final Set<Address> aliases = new HashSet<>();
  private Map<Address, Long> listed = Map.of();
  private boolean hadReplicas;
  private Future<Void> latestLook = Future.succeededFuture();
  private long lookedAt = System.nanoTime() - FRESH_NANOS;
  private Future<?> resolving = Future.succeededFuture();

  public ReplicaTracker(
      Topology topology,
      Dialer dialer,
      Address master,
      Connection connection,
      RecentReplicas recent,
      WaitReplicas wanted) {
    this.topology = topology;
    this.recent = recent;
    this.wanted = wanted;
    this.master = master;
    this.connection = connection;
    lines = new ReplicaConnections(dialer);
    connection.closed().onSuccess(reason -> lines.close());
  }

  Address master() {
    return master;
  }

  Connection connection() {
    return connection;
  }

  boolean isStillMaster() {
    return topology.masters().contains(master);
  }

  ReplicaList replicaList() {
    return new ReplicaList(topology.replicasOf(master), listed, aliases);
  }

  /** Where a deployment has replicas, no write may go without one. */
  int fewestNeeded() {
    boolean required =
        (hadReplicas && wanted.equals(WaitReplicas.ALL)) || topology.replicasOf(master).expected();
    return Math.max(recent.count(), required ? 1 : 0);
  }

  /** Whether the master alone may acknowledge a write, as of the latest look. */
  boolean needsNone() {
    return wanted.equals(WaitReplicas.AUTO) && fewestNeeded() == 0;
  }

  /** Names the replicas that keep a write from being confirmed, for the log. */
  List<String> holdingUp(long offset) {
    Stream<String> missing = recent.missing().stream().map(name -> name + " is missing");
    Stream<String> behind =
        listed.entrySet().stream()
            .filter(replica -> replica.getValue() < offset)
            .map(replica -> replica.getKey() + " is behind");
    return Stream.concat(missing, behind).toList();
  }

  boolean isBehindPlainUrl() {
    return topology instanceof Topology.Standalone;
  }

  Future<Position> masterPosition() {
    return Info.ask(connection, "replication").map(Position::of);
  }

  /** Asks the master for its replicas. */
  public Future<Void> askMaster() {
    lookedAt = System.nanoTime();
    latestLook = Info.ask(connection, "replication").map(this::list).mapEmpty();
    return latestLook;
  }

  /** As {@link #askMaster}, unless it was asked a moment ago. */
  Future<Void> askMasterIfDue() {
    return System.nanoTime() - lookedAt < FRESH_NANOS ? latestLook : askMaster();
  }

  private Info list(Info replication) {
    if (!replication.field("role").equals("master")) {
      throw new IllegalStateException("it is no longer a master");
    }
    listed = new HashMap<>();
    for (OnlineReplica replica : OnlineReplica.listedIn(replication)) {
      listed.merge(replica.address(), replica.offset(), Math::min);
    }
    if (isBehindPlainUrl()) {
      recent.update(replication);
    }
    aliases.retainAll(listed.keySet());
    hadReplicas |= !listed.isEmpty();
    return replication;
  }

  /** Asks each promotable replica that the master does not list and that may lack the write. */
  Future<?> askUnlisted(Position write) {
    return Future.join(unlistedWithout(write).map(lines::ask).toList());
  }

  /** Whether every replica that could be promoted is known to have the write. */
  boolean allHave(Position write) {
    ReplicaList replicaList = replicaList();
    return replicaList.countAt(write.offset()) >= fewestNeeded()
        && replicaList.listedAreAt(write.offset())
        && unlistedWithout(write).findAny().isEmpty();
  }

  private Stream<Replica> unlistedWithout(Position write) {
    ReplicaList replicaList = replicaList();
    return replicaList.unlisted(replicaList.known().promotable()).stream()
        .filter(replica -> !lines.has(replica, write));
  }

  /**
   * Called every second. It also finds out which names in the master's list are other names of
   * known replicas. That must happen while all is well, because a frozen replica can no longer be
   * asked.
   */
  public void refresh() {
    if (!resolving.isComplete()) {
      return;
    }
    if (topology.replicasOf(master).expected()) {
      Future<Position> position = masterPosition();
      resolving = askMaster().compose(asked -> position).compose(this::matchUnknownNames);
    } else {
      resolving = askMaster();
    }
  }

  private Future<?> matchUnknownNames(Position position) {
    ReplicaList replicaList = replicaList();
    Set<Address> unknownNames = replicaList.unknownNames();
    List<Replica> unlisted =
        replicaList.unlisted(
            Stream.concat(
                    replicaList.known().promotable().stream(),
                    replicaList.known().excused().stream())
                .toList());
    lines.keep(unlisted);
    if (unknownNames.isEmpty()) {
      return Future.succeededFuture();
    }
    List<Future<Info>> answers = unlisted.stream().map(lines::ask).toList();
    return Future.join(answers)
        .andThen(
            everyone -> {
              long following =
                  answers.stream()
                      .filter(answer -> answer.succeeded() && follows(answer.result(), position))
                      .count();
              // Each of them is on the master's list under some name. If there are as many of them
              // as unknown names, those names are theirs.
              if (following == unknownNames.size()) {
                adopt(unknownNames);
              } else if (everyone.succeeded()) {
                aliases.clear();
              }
            });
  }

  private static boolean follows(Info replica, Position master) {
    return replica.field("master_link_status").equals("up")
        && Position.of(replica).history().equals(master.history());
  }

  private void adopt(Set<Address> names) {
    if (aliases.addAll(names)) {
      log.info(
          "Redis {} knows replicas by other names ({}), so each write is checked with them directly",
          master,
          names);
    }
  }
}
