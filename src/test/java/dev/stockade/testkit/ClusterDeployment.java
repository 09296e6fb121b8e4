package dev.stockade.testkit;

import io.vertx.redis.client.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A cluster of three shards, as real processes. */
public final class ClusterDeployment implements AutoCloseable {
  private static final int SHARDS = 3;
  private static final int SLOTS = 16_384;

  private final List<RedisServer> nodes = new ArrayList<>();

  public ClusterDeployment(int replicasPerShard, String... configuration) {
    List<Integer> busPorts = new ArrayList<>();
    for (int i = 0; i < SHARDS * (1 + replicasPerShard); i++) {
      busPorts.add(Loopback.freePort());
      Stream<String> cluster =
          Stream.of(
              "cluster-enabled yes",
              "cluster-port " + busPorts.get(i),
              "cluster-node-timeout 2000",
              "cluster-require-full-coverage no",
              "cluster-allow-replica-migration no",
              "repl-ping-replica-period 1");
      nodes.add(
          RedisServer.start(
              Stream.concat(cluster, Stream.of(configuration)).toArray(String[]::new)));
      nodes.get(i).call("cluster", "set-config-epoch", i + 1);
    }
    for (int i = 0; i < SHARDS; i++) {
      nodes
          .get(i)
          .call("cluster", "addslotsrange", i * SLOTS / SHARDS, (i + 1) * SLOTS / SHARDS - 1);
    }
    // Every pair meets, since gossip is slow.
    for (int i = 0; i < nodes.size(); i++) {
      for (RedisServer earlier : nodes.subList(0, i)) {
        earlier.call("cluster", "meet", Loopback.HOST, nodes.get(i).port(), busPorts.get(i));
      }
    }
    for (int i = SHARDS; i < nodes.size(); i++) {
      RedisServer replica = nodes.get(i);
      String master = idOf(nodes.get(i % SHARDS));
      Wait.until("a replica follows", () -> replica.call("cluster", "replicate", master) != null);
    }
    nodes.subList(0, SHARDS).forEach(master -> master.awaitReplicas(replicasPerShard));
    awaitAgreement();
  }

  /** Waits until every node sees a whole, healthy cluster. */
  public void awaitAgreement() {
    for (RedisServer node : nodes) {
      Wait.until(
          "the cluster agrees",
          () -> {
            String info = node.call("cluster", "info").toString();
            long replicas =
                node.call("cluster", "nodes")
                    .toString()
                    .lines()
                    .filter(line -> line.contains("slave") && !line.contains("fail"))
                    .count();
            return info.contains("cluster_state:ok")
                && info.contains("cluster_slots_assigned:" + SLOTS)
                && replicas == nodes.size() - SHARDS;
          });
    }
  }

  public static String idOf(RedisServer node) {
    return node.call("cluster", "myid").toString();
  }

  public String url() {
    return nodes.stream()
        .limit(SHARDS)
        .map(RedisServer::address)
        .collect(Collectors.joining(",", "redis-cluster://", ""));
  }

  public List<RedisServer> nodes() {
    return nodes;
  }

  public int slotOf(String sale) {
    return liveNode().call("cluster", "keyslot", sale).toInteger();
  }

  /** The master of a sale, as the first node that runs has it now. */
  public RedisServer masterOf(String sale) {
    int slot = slotOf(sale);
    Response range =
        liveNode().call("cluster", "slots").stream()
            .filter(slots -> slots.get(0).toInteger() <= slot && slot <= slots.get(1).toInteger())
            .findFirst()
            .orElseThrow();
    return nodes.stream()
        .filter(node -> node.port() == range.get(2).get(1).toInteger())
        .findFirst()
        .orElseThrow();
  }

  /** The nodes that follow a master now. */
  public List<RedisServer> replicasOf(RedisServer master) {
    List<Integer> ports =
        master.call("role").get(2).stream().map(replica -> replica.get(1).toInteger()).toList();
    return nodes.stream().filter(node -> ports.contains(node.port())).toList();
  }

  private RedisServer liveNode() {
    return nodes.stream()
        .filter(node -> node.process().handle().isAlive())
        .findFirst()
        .orElseThrow();
  }

  @Override
  public void close() {
    nodes.forEach(RedisServer::close);
  }
}
