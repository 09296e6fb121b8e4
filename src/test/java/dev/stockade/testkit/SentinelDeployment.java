package dev.stockade.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A master, two replicas and three Sentinels, as real processes. */
public final class SentinelDeployment implements AutoCloseable {
  public static final String MASTER_NAME = "stockade";

  private final List<RedisServer> servers = new ArrayList<>();
  private final List<RedisServer> sentinels = new ArrayList<>();

  /** The configuration goes to each of the three data servers. */
  public SentinelDeployment(String... configuration) {
    RedisServer master = RedisServer.start(configuration);
    servers.add(master);
    for (int i = 0; i < 2; i++) {
      Stream<String> replicaOf = Stream.of("replicaof " + Loopback.HOST + " " + master.port());
      servers.add(
          RedisServer.start(
              Stream.concat(Stream.of(configuration), replicaOf).toArray(String[]::new)));
    }
    master.awaitReplicas(2);
    for (int i = 0; i < 3; i++) {
      sentinels.add(
          RedisServer.sentinel(
              "sentinel monitor %s %s %d 2".formatted(MASTER_NAME, Loopback.HOST, master.port()),
              "sentinel down-after-milliseconds " + MASTER_NAME + " 2000",
              "sentinel failover-timeout " + MASTER_NAME + " 5000",
              "sentinel parallel-syncs " + MASTER_NAME + " 2"));
    }
    for (RedisServer sentinel : sentinels) {
      Wait.until(
          "a Sentinel knows the others and the replicas",
          () ->
              sentinel.call("sentinel", "sentinels", MASTER_NAME).size() == 2
                  && sentinel.call("sentinel", "replicas", MASTER_NAME).size() == 2);
    }
  }

  public String url() {
    return sentinels.stream()
        .map(RedisServer::address)
        .collect(Collectors.joining(",", "redis-sentinel://", "/" + MASTER_NAME));
  }

  /** The master, as the first Sentinel has it now. */
  public RedisServer master() {
    int port =
        sentinels
            .get(0)
            .call("sentinel", "get-master-addr-by-name", MASTER_NAME)
            .get(1)
            .toInteger();
    return servers.stream().filter(server -> server.port() == port).findFirst().orElseThrow();
  }

  public List<RedisServer> replicas() {
    RedisServer master = master();
    return servers.stream().filter(server -> !server.equals(master)).toList();
  }

  public List<RedisServer> sentinels() {
    return sentinels;
  }

  @Override
  public void close() {
    sentinels.forEach(RedisServer::close);
    servers.forEach(RedisServer::close);
  }
}
