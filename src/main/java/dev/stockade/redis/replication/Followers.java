package dev.stockade.redis.replication;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.Dialer;
import dev.stockade.redis.connection.Info;
import dev.stockade.redis.topology.Replica;
import dev.stockade.redis.topology.Topology;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who follows one master and how far, by the word of the master, the arbiters and the replicas. */
public final class Followers {
  private static final Logger log = LoggerFactory.getLogger(Followers.class);

  private final Topology topology;
  private final Address master;
  private final Connection connection;
  private final ReplicaLines lines;
  private final Set<Address> aliases = new HashSet<>();
  private Map<Address, Long> listed = Map.of();
  private boolean hadReplicas;
  private Future<?> rollCall = Future.succeededFuture();

  public Followers(Topology topology, Dialer dialer, Address master, Connection connection) {
    this.topology = topology;
    this.master = master;
    this.connection = connection;
    lines = new ReplicaLines(dialer);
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

  Roster roster() {
    return new Roster(topology.replicasOf(master), listed, aliases);
  }

  /** Where a deployment has replicas, no write may go without one. */
  int fewestNeeded() {
    return hadReplicas || topology.replicasOf(master).expected() ? 1 : 0;
  }

  Future<Position> masterPosition() {
    return Info.ask(connection, "replication").map(Position::of);
  }

  /** Brings the master's part of the roster up to date. */
  public Future<Void> askMaster() {
    return connection.send(Request.cmd(Command.ROLE)).map(this::list).mapEmpty();
  }

  private Map<Address, Long> list(Response role) {
    if (!role.get(0).toString().equals("master")) {
      throw new IllegalStateException("it is no longer a master");
    }
    listed = new HashMap<>();
    for (Response replica : role.get(2)) {
      listed.put(
          new Address(replica.get(0).toString(), replica.get(1).toInteger()),
          replica.get(2).toLong());
    }
    aliases.retainAll(listed.keySet());
    hadReplicas |= !listed.isEmpty();
    return listed;
  }

  /** Asks each promotable replica that the master does not list and that may lack the write. */
  Future<?> askUnlisted(Position write) {
    return Future.join(unlistedWithout(write).map(lines::ask).toList());
  }

  /** Whether every replica that could be promoted is known to have the write. */
  boolean allHave(Position write) {
    Roster roster = roster();
    return roster.countAt(write.offset()) >= fewestNeeded()
        && roster.listedAreAt(write.offset())
        && unlistedWithout(write).findAny().isEmpty();
  }

  private Stream<Replica> unlistedWithout(Position write) {
    Roster roster = roster();
    return roster.unlisted(roster.known().promotable()).stream()
        .filter(replica -> !lines.has(replica, write));
  }

  /**
   * Works out which of the master's names are aliases. It must be done while all is well: a frozen
   * replica stays on the master's list, and can no longer say that the name is its own.
   */
  public void callRoll() {
    if (rollCall.isComplete() && topology.replicasOf(master).expected()) {
      Future<Position> position = masterPosition();
      rollCall = askMaster().compose(asked -> position).compose(this::accountForStrangers);
    }
  }

  private Future<?> accountForStrangers(Position position) {
    Roster roster = roster();
    Set<Address> strangers = roster.strangers();
    List<Replica> unlisted =
        roster.unlisted(
            Stream.concat(roster.known().promotable().stream(), roster.known().excused().stream())
                .toList());
    lines.keep(unlisted);
    if (strangers.isEmpty()) {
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
              // Each of them is on the master's list, so if they are as many, they are the
              // strangers.
              if (following == strangers.size()) {
                adopt(strangers);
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
