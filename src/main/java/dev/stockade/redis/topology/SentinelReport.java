package dev.stockade.redis.topology;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one Sentinel says of a master and its replicas.
 *
 * @param servers the master and the replicas
 * @param runIds the identity of each of them that this Sentinel is in touch with
 * @param failed those of them that this Sentinel would not promote
 */
record SentinelReport(
    String sentinelId,
    long epoch,
    Address master,
    Set<Address> servers,
    Map<Address, String> runIds,
    Set<Address> failed,
    Set<Address> otherSentinels) {

  static Future<SentinelReport> ask(
      Connection sentinel, String masterName, @Nullable SentinelReport last) {
    Future<Response> id = sentinel.send(Request.cmd(Command.SENTINEL, "MYID"));
    Future<Response> master = sentinel.send(Request.cmd(Command.SENTINEL, "MASTER", masterName));
    // During a failover this names the promoted replica a second or two before MASTER does.
    Future<Response> current =
        sentinel.send(Request.cmd(Command.SENTINEL, "GET-MASTER-ADDR-BY-NAME", masterName));
    Future<Response> replicas =
        sentinel.send(Request.cmd(Command.SENTINEL, "REPLICAS", masterName));
    Future<Response> others = sentinel.send(Request.cmd(Command.SENTINEL, "SENTINELS", masterName));
    return Future.all(id, master, current, replicas, others)
        .map(
            all -> {
              List<Response> servers =
                  Stream.concat(Stream.of(master.result()), replicas.result().stream()).toList();
              return new SentinelReport(
                  id.result().toString(),
                  Long.parseLong(field(master.result(), "config-epoch")),
                  new Address(
                      current.result().get(0).toString(), current.result().get(1).toInteger()),
                  addressesOf(servers.stream()),
                  runIdsOf(servers),
                  addressesOf(servers.stream().filter(server -> isFailed(server, last))),
                  addressesOf(others.result().stream()));
            });
  }

  /** Whether it knows this server, and would promote it under none of its names. */
  boolean callsFailed(Replica server) {
    List<Address> known = server.names().stream().filter(servers::contains).toList();
    return !known.isEmpty() && failed.containsAll(known);
  }

  // A Sentinel keeps the id of a server that it has lost, whose address may now be another's.
  private static Map<Address, String> runIdsOf(List<Response> servers) {
    Map<Address, String> runIds = new HashMap<>();
    for (Response server : servers) {
      String flags = field(server, "flags");
      String runId = field(server, "runid");
      if (!runId.isEmpty() && !flags.contains("s_down") && !flags.contains("disconnected")) {
        runIds.put(addressOf(server), runId);
      }
    }
    return runIds;
  }

  private static boolean isFailed(Response server, @Nullable SentinelReport last) {
    // A failover clears a Sentinel's flags. What it called failed stays so until it is heard from.
    boolean unheardSinceFailure =
        field(server, "runid").isEmpty() && last != null && last.failed.contains(addressOf(server));
    return field(server, "flags").contains("s_down")
        || field(server, "slave-priority").equals("0")
        || unheardSinceFailure;
  }

  private static Set<Address> addressesOf(Stream<Response> servers) {
    return servers.map(SentinelReport::addressOf).collect(Collectors.toSet());
  }

  private static Address addressOf(Response server) {
    return new Address(field(server, "ip"), Integer.parseInt(field(server, "port")));
  }

  private static String field(Response pairs, String name) {
    for (int i = 0; i < pairs.size(); i += 2) {
      if (pairs.get(i).toString().equals(name)) {
        return pairs.get(i + 1).toString();
      }
    }
    return "";
  }
}
