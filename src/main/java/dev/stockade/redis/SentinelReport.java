package dev.stockade.redis;

import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one Sentinel says of a master and its replicas.
 *
 * @param servers the master and the replicas
 * @param failed those of them that this Sentinel would not promote
 */
record SentinelReport(
    String sentinelId,
    long epoch,
    Address master,
    Set<Address> servers,
    Set<Address> failed,
    Set<Address> otherSentinels) {

  static Future<SentinelReport> ask(
      Connection sentinel, String masterName, @Nullable SentinelReport last) {
    Future<Response> id = sentinel.send(Request.cmd(Command.SENTINEL, "MYID"));
    Future<Response> master = sentinel.send(Request.cmd(Command.SENTINEL, "MASTER", masterName));
    Future<Response> replicas =
        sentinel.send(Request.cmd(Command.SENTINEL, "REPLICAS", masterName));
    Future<Response> others = sentinel.send(Request.cmd(Command.SENTINEL, "SENTINELS", masterName));
    return Future.all(id, master, replicas, others)
        .map(
            all ->
                read(
                    id.result().toString(),
                    master.result(),
                    replicas.result(),
                    others.result(),
                    last));
  }

  private static SentinelReport read(
      String id,
      Response master,
      Response replicas,
      Response others,
      @Nullable SentinelReport last) {
    Set<Address> servers = new HashSet<>();
    Set<Address> failed = new HashSet<>();
    for (Response server : Stream.concat(Stream.of(master), replicas.stream()).toList()) {
      Address address = addressOf(server);
      servers.add(address);
      // A failover clears a Sentinel's flags. What it called failed stays so until it hears from
      // it.
      boolean unheardSinceFailure =
          field(server, "runid").isEmpty() && last != null && last.failed.contains(address);
      if (field(server, "flags").contains("s_down")
          || field(server, "slave-priority").equals("0")
          || unheardSinceFailure) {
        failed.add(address);
      }
    }
    return new SentinelReport(
        id,
        Long.parseLong(field(master, "config-epoch")),
        addressOf(master),
        servers,
        failed,
        others.stream().map(SentinelReport::addressOf).collect(Collectors.toSet()));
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
