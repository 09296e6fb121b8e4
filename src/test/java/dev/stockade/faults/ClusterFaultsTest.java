package dev.stockade.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Wait;
import io.vertx.redis.client.Response;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Three shards with two replicas each. Each test leaves them whole for the next. */
@Tag("faults")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterFaultsTest {
  @AutoClose final ClusterDeployment redis = new ClusterDeployment(2);
  @AutoClose final Fleet fleet = new Fleet("--redis", redis.url());

  @BeforeEach
  void startWhole() {
    redis.awaitAgreement();
  }

  @Test
  void aMasterIsKilled() throws Exception {
    RedisServer master = redis.masterOf("killed");
    List<RedisServer> replicas = redis.replicasOf(master);
    try (Rush rush = new Rush(fleet, "killed")) {
      master.process().kill();
      RedisServer successor = awaitMasterAmong(replicas);
      successor.awaitReplicas(1);
      rush.awaitRecovery();

      master.restart();
      successor.awaitReplicas(2);
      rush.awaitRecovery();

      rush.finish().assertSound("Cluster: kill -9 of a master");
    }
  }

  @Test
  void aMasterIsFrozenPastAFailoverAndResumes() throws Exception {
    RedisServer master = redis.masterOf("frozen");
    List<RedisServer> replicas = redis.replicasOf(master);
    try (Rush rush = new Rush(fleet, "frozen")) {
      master.process().signal("STOP");
      RedisServer successor = awaitMasterAmong(replicas);
      successor.awaitReplicas(1);
      rush.awaitRecovery();

      master.process().signal("CONT");
      successor.awaitReplicas(2);
      rush.awaitRecovery();

      rush.finish().assertSound("Cluster: master frozen past failover, resumed");
    }
  }

  @Test
  void anOperatorAsksForAFailover() throws Exception {
    RedisServer successor = redis.replicasOf(redis.masterOf("manual")).get(0);
    try (Rush rush = new Rush(fleet, "manual")) {
      successor.call("cluster", "failover");
      awaitMasterAmong(List.of(successor)).awaitReplicas(2);
      rush.awaitRecovery();

      rush.finish().assertSound("Cluster: CLUSTER FAILOVER");
    }
  }

  /** One key at a time, which is harsher than redis-cli's resharding. */
  @Test
  void theSalesSlotMovesToAnotherShard() throws Exception {
    int slot = redis.slotOf("moving");
    RedisServer source = redis.masterOf("moving");
    List<RedisServer> others =
        redis.nodes().stream().filter(node -> node.isMaster() && !node.equals(source)).toList();
    RedisServer target = others.get(0);
    String targetId = ClusterDeployment.idOf(target);
    try (Rush rush = new Rush(fleet, "moving")) {
      target.call("cluster", "setslot", slot, "importing", ClusterDeployment.idOf(source));
      source.call("cluster", "setslot", slot, "migrating", targetId);
      rush.awaitSelling();
      // In this order, each of the slot's sales is split between the shards at half way.
      List<String> keys =
          source.call("cluster", "getkeysinslot", slot, 100).stream()
              .map(Response::toString)
              .sorted(Comparator.comparing(key -> key.substring(key.indexOf('}'))))
              .toList();
      for (int i = 0; i < keys.size(); i++) {
        source.call("migrate", Loopback.HOST, target.port(), keys.get(i), 0, 30_000);
        if (i == keys.size() / 2) {
          rush.awaitUnavailable(1);
        }
      }
      rush.awaitRecovery(); // By ASK alone.
      for (RedisServer node : List.of(target, source, others.get(1))) {
        node.call("cluster", "setslot", slot, "node", targetId);
      }
      rush.awaitRecovery();

      rush.finish().assertSound("Cluster: the sale's slot moves");
      assertThat(target.call("cluster", "countkeysinslot", slot).toInteger())
          .isEqualTo(keys.size());
    }
  }

  private static RedisServer awaitMasterAmong(List<RedisServer> candidates) {
    Wait.until("a replica is promoted", () -> candidates.stream().anyMatch(RedisServer::isMaster));
    return candidates.stream().filter(RedisServer::isMaster).findFirst().orElseThrow();
  }
}
