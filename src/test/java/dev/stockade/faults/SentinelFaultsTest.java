package dev.stockade.faults;

import static dev.stockade.testkit.SentinelDeployment.MASTER_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.faults.Checker.Violation;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.Proxy;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SentinelDeployment;
import dev.stockade.testkit.Wait;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** One deployment and one fleet live through all of these, and each test leaves them whole. */
@Tag("faults")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SentinelFaultsTest {
  // How a Sentinel and a replica introduce themselves, which lets a proxy pick them out.
  private static final String SENTINELS = "sentinel-";
  private static final String REPLICAS = "listening-port";

  @AutoClose final SentinelDeployment redis = SentinelDeployment.behindProxies();
  @AutoClose final Fleet fleet = new Fleet("--redis", redis.url());
  private RedisServer master;
  private List<RedisServer> replicas;

  @BeforeEach
  void startWhole() {
    redis.awaitAgreement();
    master = redis.master();
    master.awaitReplicas(2);
    replicas = redis.replicas();
  }

  @Test
  void theMasterIsKilled() throws Exception {
    try (Rush rush = new Rush(fleet, "killed")) {
      master.process().kill();
      awaitSuccessor().awaitReplicas(1);
      rush.awaitRecovery();
      restartAsReplica(rush);

      rush.finish().assertSound("Sentinel: kill -9 of the master");
    }
  }

  @Test
  void theMasterIsKilledWhileItsReplicasLag() throws Exception {
    try (Rush rush = new Rush(fleet, "lagging")) {
      killWhileReplicasLag(() -> rush.awaitUnavailable(1));
      rush.awaitRecovery();
      restartAsReplica(rush);

      rush.finish().assertSound("Sentinel: replicas lag, then kill -9 of the master");
    }
  }

  /** The control: the same fault must lose purchases when nothing waits for replicas. */
  @Test
  void withoutWaitingForReplicasTheCheckerCatchesALoss() throws Exception {
    try (Fleet reckless = new Fleet("--redis", redis.url(), "--wait-replicas", "0");
        Rush rush = new Rush(reckless, "control")) {
      killWhileReplicasLag(
          () -> {
            rush.awaitSelling();
            rush.awaitJoining();
          });
      rush.resumeAfterLoss();
      rush.awaitRecovery();
      restartAsReplica(rush);

      Verdict verdict = rush.finish();
      verdict.report("Control: the same lag and kill, --wait-replicas 0");
      assertThat(verdict.violations())
          .containsKeys(
              Violation.PURCHASE_LOST,
              Violation.CONFIRM_LOST,
              Violation.OVERSOLD,
              Violation.PLACE_LOST);
    }
  }

  @Test
  void theMasterIsFrozenPastAFailoverAndResumes() throws Exception {
    try (Rush rush = new Rush(fleet, "frozen-master")) {
      master.process().signal("STOP");
      RedisServer successor = awaitSuccessor();
      successor.awaitReplicas(1);
      rush.awaitRecovery();

      // It wakes up believing itself the master, with requests in its sockets.
      master.process().signal("CONT");
      successor.awaitReplicas(2);
      rush.awaitRecovery();

      rush.finish().assertSound("Sentinel: master frozen past failover, resumed");
    }
  }

  @Test
  void aReplicaIsFrozen() throws Exception {
    try (Rush rush = new Rush(fleet, "frozen-replica")) {
      replicas.get(0).process().signal("STOP");
      rush.awaitSelling();
      replicas.get(0).process().signal("CONT");
      redis.awaitAgreement();
      rush.awaitRecovery();

      rush.finish().assertSound("Sentinel: replica frozen, resumed");
    }
  }

  /** The instances reach both sides, and on the master's side a WAIT for one replica succeeds. */
  @Test
  void aPartitionLeavesTheMasterWithOneReplica() throws Exception {
    try (Rush rush = new Rush(fleet, "partition")) {
      RedisServer companion = replicas.get(0);
      RedisServer successor = replicas.get(1);
      redis.proxyOf(master).hold(REPLICAS + "\r\n$5\r\n" + redis.portOf(successor));
      redis.proxyOf(master).hold(SENTINELS);
      redis.proxyOf(companion).hold(SENTINELS);
      failOverAndHeal(rush, companion, successor);

      rush.finish().assertSound("Sentinel: master partitioned with one replica");
    }
  }

  /** Here the master sees its successor leave, and is left with a replica that nobody waits for. */
  @Test
  void theSentinelsAloneLoseTheMasterAndOneReplica() throws Exception {
    try (Rush rush = new Rush(fleet, "unseen")) {
      RedisServer companion = replicas.get(0);
      redis.proxyOf(master).hold(SENTINELS);
      redis.proxyOf(companion).hold(SENTINELS);
      failOverAndHeal(rush, companion, replicas.get(1));

      rush.finish().assertSound("Sentinel: master and a replica hidden from Sentinels");
    }
  }

  @Test
  void anOperatorAsksForAFailover() throws Exception {
    try (Rush rush = new Rush(fleet, "manual")) {
      askForFailover();
      awaitSuccessor().awaitReplicas(2);
      rush.awaitRecovery();

      rush.finish().assertSound("Sentinel: SENTINEL FAILOVER alone");
    }
  }

  /** The steps that docs/redis.md gives for switching masters on purpose. */
  @Test
  void anOperatorSwitchesMastersAsDocumented() throws Exception {
    try (Rush rush = new Rush(fleet, "planned")) {
      master.call("client", "pause", 2_000, "write");
      askForFailover();
      RedisServer successor = awaitSuccessor();
      follow(master, successor);
      master.call("client", "unpause");
      successor.awaitReplicas(2);
      rush.awaitRecovery();

      Verdict verdict = rush.finish();
      verdict.assertSound("Sentinel: planned switch");
      // Left to themselves, the Sentinels take longer than this to demote the old master.
      assertThat(verdict.stall()).isLessThan(Duration.ofSeconds(8));
    }
  }

  private void killWhileReplicasLag(Runnable meanwhile) {
    Proxy network = redis.proxyOf(master);
    network.hold(REPLICAS);
    meanwhile.run();
    master.process().kill();
    network.cut();
    network.release();
    awaitSuccessor().awaitReplicas(1);
  }

  private void failOverAndHeal(Rush rush, RedisServer companion, RedisServer successor) {
    assertThat(awaitSuccessor()).isSameAs(successor);
    rush.awaitUnavailable(32);

    for (RedisServer cutOff : List.of(master, companion)) {
      redis.proxyOf(cutOff).release();
      follow(cutOff, successor);
    }
    successor.awaitReplicas(2);
    rush.awaitRecovery();
  }

  private void askForFailover() {
    Wait.until(
        "a Sentinel starts a failover",
        () -> redis.sentinels().get(0).call("sentinel", "failover", MASTER_NAME) != null);
  }

  private RedisServer awaitSuccessor() {
    Wait.until("another server is master", () -> !redis.master().equals(master));
    return redis.master();
  }

  private void follow(RedisServer server, RedisServer leader) {
    server.call("replicaof", Loopback.HOST, redis.portOf(leader));
  }

  private void restartAsReplica(Rush rush) {
    RedisServer successor = redis.master();
    master.restart("--replicaof", Loopback.HOST, Integer.toString(redis.portOf(successor)));
    successor.awaitReplicas(2);
    rush.awaitRecovery();
  }
}
