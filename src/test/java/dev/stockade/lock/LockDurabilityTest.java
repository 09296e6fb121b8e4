package dev.stockade.lock;

import static dev.stockade.lock.LockApi.LONG;
import static dev.stockade.lock.LockApi.fence;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("faults")
class LockDurabilityTest {
  private static final String PATIENT = "--request-timeout-millis=30000";

  @Test
  void aGrantThatTheReplicaLacksIsNeitherAnsweredNorKept() {
    try (RedisServer master = RedisServer.start();
        RedisServer replica = replicaOf(master);
        Instance instance = Instance.start(master.url(), "--wait-replicas=1")) {
      LockApi lock = LockApi.fresh(instance.api());
      Wait.until("the replica confirms", () -> lock.get().status() == 200);
      replica.process().signal("STOP");

      assertThat(lock.acquire("unlucky").outcome()).isIn("504 outcome-unknown", "503 unavailable");

      replica.process().signal("CONT");
      Wait.until("another gets the lock", () -> lock.acquire("next").status() == 200);
    }
  }

  @Test
  void aPromotedReplicaKeepsTheHolderAndTheFence() {
    try (RedisServer master = RedisServer.start();
        RedisServer replica = replicaOf(master);
        Instance before = Instance.start(master.url(), "--wait-replicas=1", PATIENT)) {
      LockApi lock = LockApi.fresh(before.api());
      // An hour ahead, or the clock alone would keep fences rising.
      long ahead = (System.currentTimeMillis() + 3_600_000) * 1_000;
      master.call("set", new LockKeys("stockade").fenceCounter(lock.name()), ahead);
      long fence = fence(lock.acquire("owner"));

      master.process().kill();
      replica.call("replicaof", "no", "one");

      try (Instance after = Instance.start(replica.url(), PATIENT)) {
        LockApi promoted = lock.through(after.api());
        promoted.acquire("rival").expect("409 lock-held");
        assertThat(fence(promoted.renew("owner", LONG))).isEqualTo(fence);
        promoted.release("owner");
        assertThat(fence(promoted.acquire("rival"))).isGreaterThan(fence);
      }
    }
  }

  @Test
  void anOutageEndsEveryWait() {
    try (RedisServer redis = RedisServer.start();
        Instance instance = Instance.start(redis.url())) {
      LockApi lock = LockApi.fresh(instance.api());
      Wait.until("the lock is held", () -> lock.acquire("owner").status() == 200);
      Future<Answer> first = lock.queue("first");
      Future<Answer> second = lock.queue("second");

      redis.process().kill();

      // A try that was under way at that moment is in doubt.
      assertThat(first.await().status()).isIn(503, 504);
      assertThat(second.await().status()).isIn(503, 504);
    }
  }

  @Test
  void locksSpreadOverAClusterAndAreHandedOn() {
    try (ClusterDeployment cluster = new ClusterDeployment(0);
        Instance instance = Instance.start(cluster.url(), "--wait-replicas=0", PATIENT)) {
      for (int i = 0; i < 12; i++) {
        LockApi lock = new LockApi(instance.api(), "%7Bsame%7D" + i);
        long fence = fence(lock.acquire("owner"));
        Future<Answer> waiter = lock.queue("waiter");
        lock.release("owner");
        assertThat(fence(waiter.await())).isGreaterThan(fence);
      }
      assertThat(cluster.nodes()).allMatch(node -> node.call("keys", "*:held:*").size() > 0);
    }
  }

  private static RedisServer replicaOf(RedisServer master) {
    RedisServer replica = RedisServer.start("replicaof " + Loopback.HOST + " " + master.port());
    master.awaitReplicas(1);
    return replica;
  }
}
