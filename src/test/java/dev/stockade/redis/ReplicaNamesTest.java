package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Replicas that go by several names neither stop sales nor stand in for one another. */
class ReplicaNamesTest {
  private static final String ALIAS = "replica-announce-ip alias.invalid";

  @AutoClose final Log log = new Log();
  private final List<RedisServer> servers = new ArrayList<>();
  private Instance instance;

  @AfterEach
  void stop() {
    if (instance != null) {
      instance.close();
    }
    servers.forEach(RedisServer::close);
  }

  @Test
  void aReplicaThatSentinelListsTwiceCountsOnce() {
    RedisServer master = keep(RedisServer.start());
    RedisServer twiceListed = replicaOf(master);
    RedisServer other = replicaOf(master);
    master.awaitReplicas(2);
    RedisServer sentinel =
        keep(
            RedisServer.sentinel(
                "sentinel resolve-hostnames yes",
                "sentinel announce-hostnames yes",
                "sentinel monitor main " + Loopback.HOST + " " + master.port() + " 1",
                "sentinel down-after-milliseconds main 600000",
                // What a Sentinel remembers of a former master, before it finds it by address.
                "sentinel known-replica main localhost " + twiceListed.port()));
    Wait.untilAsserted(
        () ->
            assertThat(sentinel.call("sentinel", "replicas", "main").stream())
                .extracting(replica -> replica.get("runid").toString())
                .containsExactlyInAnyOrder(
                    twiceListed.info("run_id"), twiceListed.info("run_id"), other.info("run_id")));

    SaleApi sale = saleOn("redis-sentinel://" + sentinel.address() + "/main");
    assertSoldOnto(sale, twiceListed, other);
    assertThat(twiceListed.call("client", "list").toString().lines())
        .as("its run id spares asking it about every write")
        .noneMatch(client -> client.contains("cmd=info") && !client.contains("name=sentinel"));

    cutOff(other);
    assertNothingIsAcknowledged(sale);
  }

  @Test
  void aClusterReplicaThatAnnouncesAnotherAddressIsStillWaitedFor() {
    RedisServer master = shard();
    RedisServer aliased = clusterReplicaOf(master, ALIAS);
    RedisServer other = clusterReplicaOf(master);

    SaleApi sale = saleOn("redis-cluster://" + master.address());
    assertSoldOnto(sale, aliased, other);

    cutOff(aliased);
    assertNothingIsAcknowledged(sale);
  }

  @Test
  void aFrozenReplicaIsExcusedUnderItsOtherNameToo() {
    RedisServer master = shard();
    RedisServer aliased = clusterReplicaOf(master, ALIAS);
    RedisServer other = clusterReplicaOf(master);
    SaleApi sale = saleOn("redis-cluster://" + master.address());
    log.await("by other names");

    master.call("config", "set", "repl-timeout", 600, "cluster-node-timeout", 1_000);
    other.call("config", "set", "cluster-node-timeout", 1_000);
    aliased.process().signal("STOP");

    assertSoldOnto(sale, other);
    assertThat(master.info("connected_slaves")).isEqualTo("2");
  }

  /** A backup tool, say, follows the master as a replica does, but can never be promoted. */
  @Test
  void aStrangerCannotStandInForAReplica() {
    RedisServer master = shard();
    RedisServer replica = clusterReplicaOf(master, ALIAS);
    RedisServer stranger = replicaOf(master);
    master.awaitReplicas(2);
    SaleApi sale = saleOn("redis-cluster://" + master.address());
    assertSoldOnto(sale, replica, stranger);

    cutOff(replica);
    assertNothingIsAcknowledged(sale);
  }

  /** One that its master does not list is asked every few milliseconds, for a sixth of the time. */
  @Test
  void sellingResumesAfterALongWaitForAnUnlistedReplica() {
    RedisServer master = shard();
    RedisServer absent = clusterReplicaOf(master);
    RedisServer other = clusterReplicaOf(master);
    SaleApi sale = saleOn("redis-cluster://" + master.address(), 36_000);
    cutOff(absent);

    sale.buyShoeAsync("ann", "k");
    log.await("do not reach enough replicas");
    absent.call("config", "set", "masteruser", "", "masterauth", "");

    assertSoldOnto(sale, absent, other);
  }

  private SaleApi saleOn(String url) {
    return saleOn(url, 1_200);
  }

  private SaleApi saleOn(String url, int timeoutMillis) {
    instance = Instance.start(url, "--request-timeout-millis=" + timeoutMillis);
    SaleApi sale = instance.api().sale("drop");
    Wait.untilAsserted(
        () ->
            assertThat(
                    sale.api().put(sale.path(), "{'items':[{'sku':'shoe','stock':99}]}").status())
                .isIn(200, 201));
    return sale;
  }

  private static void assertSoldOnto(SaleApi sale, RedisServer... replicas) {
    Wait.untilAsserted(() -> assertThat(sale.buyShoe("ann", "k").status()).isIn(200, 201));
    for (RedisServer replica : replicas) {
      assertThat(replica.call("keys", "*:records")).isNotEmpty();
    }
  }

  private static void assertNothingIsAcknowledged(SaleApi sale) {
    assertThat(sale.buyShoe("bob", "k").status()).isIn(503, 504);
  }

  /** It stays up and well, so nobody calls it failed, but it can no longer follow its master. */
  private static void cutOff(RedisServer replica) {
    replica.call("config", "set", "masteruser", "nobody", "masterauth", "wrong");
    replica.call("client", "kill", "type", "master");
  }

  private RedisServer replicaOf(RedisServer master) {
    return keep(RedisServer.start("replicaof " + Loopback.HOST + " " + master.port()));
  }

  private RedisServer shard() {
    RedisServer master = clusterNode("");
    master.call("cluster", "addslotsrange", 0, 16_383);
    return master;
  }

  private RedisServer clusterReplicaOf(RedisServer master, String... configuration) {
    int before = master.call("role").get(2).size();
    RedisServer replica = clusterNode(String.join("\n", configuration));
    Object busPort = master.call("config", "get", "cluster-port").get(1).toString();
    replica.call("cluster", "meet", Loopback.HOST, master.port(), busPort);
    String masterId = ClusterDeployment.idOf(master);
    Wait.until("it follows", () -> replica.call("cluster", "replicate", masterId) != null);
    Wait.until(
        "the master knows it",
        () -> master.call("cluster", "replicas", masterId).size() == before + 1);
    return replica;
  }

  private RedisServer clusterNode(String configuration) {
    return keep(
        RedisServer.start(
            "cluster-enabled yes",
            "cluster-port " + Loopback.freePort(),
            "cluster-node-timeout 600000",
            configuration));
  }

  private RedisServer keep(RedisServer server) {
    servers.add(server);
    return server;
  }
}
