package dev.stockade.testkit;

import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A master, two replicas and three Sentinels, as real processes. */
public final class SentinelDeployment implements AutoCloseable {
  public static final String MASTER_NAME = "stockade";

  private final List<RedisServer> servers = new ArrayList<>();
  private final List<RedisServer> sentinels = new ArrayList<>();
  private final Map<RedisServer, Proxy> proxies = new HashMap<>();

  /** The configuration goes to each of the three data servers. */
  public SentinelDeployment(String... configuration) {
    this(false, List.of(configuration));
  }

  /** One in which every connection to a data server passes {@link #proxyOf its proxy}. */
  public static SentinelDeployment behindProxies() {
    return new SentinelDeployment(true, List.of());
  }

  private SentinelDeployment(boolean proxied, List<String> configuration) {
    for (int i = 0; i < 3; i++) {
      addServer(proxied, new ArrayList<>(configuration));
    }
    RedisServer master = servers.get(0);
    master.awaitReplicas(2);
    for (int i = 0; i < 3; i++) {
      sentinels.add(
          RedisServer.sentinel(
              "sentinel monitor %s %s %d 2".formatted(MASTER_NAME, Loopback.HOST, portOf(master)),
              "sentinel down-after-milliseconds " + MASTER_NAME + " 2000",
              "sentinel failover-timeout " + MASTER_NAME + " 5000",
              "sentinel parallel-syncs " + MASTER_NAME + " 2"));
    }
    awaitAgreement();
  }

  private void addServer(boolean proxied, List<String> configuration) {
    int proxyPort = Loopback.freePort();
    if (proxied) {
      configuration.add("replica-announce-port " + proxyPort);
    }
    if (!servers.isEmpty()) {
      configuration.add("replicaof " + Loopback.HOST + " " + portOf(servers.get(0)));
    }
    RedisServer server = RedisServer.start(configuration.toArray(String[]::new));
    servers.add(server);
    if (proxied) {
      proxies.put(server, new Proxy(proxyPort, server.port()));
    }
  }

  /** Waits until every Sentinel knows the others, the same master and two healthy replicas. */
  public void awaitAgreement() {
    Wait.until(
        "the Sentinels agree",
        () -> {
          int port = portOf(master());
          return sentinels.stream().allMatch(sentinel -> seesAllWell(sentinel, port));
        });
  }

  private static boolean seesAllWell(RedisServer sentinel, int masterPort) {
    Response master = sentinel.call("sentinel", "master", MASTER_NAME);
    return master.get("port").toInteger() == masterPort
        && master.get("flags").toString().equals("master")
        && countFlagged(sentinel, "sentinels", "sentinel") == 2
        && countFlagged(sentinel, "replicas", "slave") == 2;
  }

  private static long countFlagged(RedisServer sentinel, String peers, String flags) {
    // Valkey goes on showing a Sentinel's vote against a master that has since been replaced.
    return sentinel.call("sentinel", peers, MASTER_NAME).stream()
        .filter(peer -> peer.get("flags").toString().replace(",master_down", "").equals(flags))
        .filter(peer -> !peer.get("runid").toString().isEmpty())
        .count();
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
    return servers.stream().filter(server -> portOf(server) == port).findFirst().orElseThrow();
  }

  public List<RedisServer> replicas() {
    RedisServer master = master();
    return servers.stream().filter(server -> !server.equals(master)).toList();
  }

  public List<RedisServer> sentinels() {
    return sentinels;
  }

  public Proxy proxyOf(RedisServer server) {
    return proxies.get(server);
  }

  /** The port by which Sentinels and replicas know a data server. */
  public int portOf(RedisServer server) {
    return proxies.containsKey(server) ? proxies.get(server).port() : server.port();
  }

  @Override
  public void close() {
    sentinels.forEach(RedisServer::close);
    servers.forEach(RedisServer::close);
    proxies.values().forEach(Proxy::close);
  }
}
