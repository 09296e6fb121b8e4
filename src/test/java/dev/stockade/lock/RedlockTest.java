package dev.stockade.lock;

import static dev.stockade.lock.LockApi.LONG;
import static dev.stockade.lock.LockApi.fence;
import static dev.stockade.lock.LockApi.validMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RedlockTest extends LockContract {
  RedlockTest() {
    super(5);
  }

  @Test
  void validityLeavesOutTheDrift() {
    assertThat(validMillis(lock.acquire("owner"))).isBetween(LONG / 2, LONG - LONG / 100 - 2);
  }

  @Test
  void validityEndsWhenAMajorityNoLongerHasTheLock() {
    hold("owner");
    servers(0, 1, 2).forEach(server -> server.call("pexpire", lock.key(), LONG / 10));

    assertThat(validMillis(lock.get())).isLessThan(LONG / 10);
  }

  @Test
  void fencesRiseWhenMajoritiesShareOneServerOnly() {
    long ahead = hold("earliest") + 3_600_000_000L;
    lock.release("earliest");
    deployment.awaitEverywhere(lock, false);
    // As if the first server's clock were an hour ahead.
    servers(0).forEach(server -> server.call("set", counterKey(), ahead));

    strandVotesOn(3, 4);
    long first = fence(lock.acquire("first"));
    lock.release("first");
    servers(3, 4).forEach(server -> server.call("del", lock.key()));
    strandVotesOn(0, 1);
    long second = fence(lock.acquire("second"));

    assertThat(first).isGreaterThan(ahead);
    assertThat(second).isGreaterThan(first);
    deployment.servers().forEach(server -> server.call("flushall"));
  }

  @Test
  void aRetryKeepsTheFenceOfABareMajority() {
    strandVotesOn(0, 1);
    long fence = fence(lock.acquire("owner"));
    servers(0, 1).forEach(server -> server.call("del", lock.key()));

    assertThat(fence(elsewhere.acquire("owner"))).isEqualTo(fence);
  }

  @Test
  void aDelayedWriteBackCannotLowerTheFenceOfALaterGrant() {
    strandVotesOn(3, 4);
    RedisServer slow = deployment.servers().get(2);
    slow.call("client", "pause", 60_000, "write");
    Future<Answer> delayed = lock.acquire("owner", LONG, 0);
    long later = (System.currentTimeMillis() + 3_600_000) * 1_000;
    try {
      for (RedisServer server : servers(0, 1)) {
        Wait.until("it voted", () -> server.call("exists", lock.key()).toInteger() == 1);
        // As if the vote had expired, others had held the lock, and a retry had then won it.
        server.call("hset", lock.key(), "fence", later, "agreed", 1, "attempt", "retry");
      }
    } finally {
      slow.call("client", "unpause");
    }

    delayed.await().expect("503 unavailable");

    assertThat(servers(0, 1))
        .allMatch(server -> server.call("hget", lock.key(), "fence").toLong() == later);
  }

  @Test
  void aLoserGivesBackItsVotes() {
    strandVotesOn(0, 1, 2);
    servers(3, 4).forEach(server -> server.call("del", counterKey()));

    lock.acquire("loser").expect("409 lock-held");

    for (RedisServer server : servers(3, 4)) {
      Wait.until("it voted", () -> server.call("get", counterKey()) != null);
      Wait.until("its vote is back", () -> server.call("exists", lock.key()).toInteger() == 0);
    }
  }

  @Test
  void aMinorityCannotRenew() {
    hold("owner");
    servers(0, 1, 2).forEach(server -> server.call("del", lock.key()));

    lock.renew("owner", LONG).expect("409 lock-lost");

    deployment.awaitEverywhere(lock, false);
  }

  @Test
  void withoutAMajorityNothingIsGrantedOrLeftBehind() {
    try (Instance hasty = deployment.startInstance("--request-timeout-millis=1500")) {
      LockApi held = lock.through(hasty.api());
      LockApi free = LockApi.fresh(hasty.api());
      hold("owner");
      servers(0, 1, 2).forEach(server -> server.process().signal("STOP"));
      try {
        free.acquire("hopeful").expect("503 unavailable");
        held.get().expect("503 unavailable");
        assertThat(held.renew("owner", LONG).status()).isIn(503, 504);
        Wait.until("sales go on", () -> hasty.api().get("/v1/sales").status() == 200);
      } finally {
        servers(0, 1, 2).forEach(server -> server.process().signal("CONT"));
      }
      deployment.awaitEverywhere(free, false);
    }
  }

  /** Leaves these servers as a contender does that dies in the middle of its vote. */
  private void strandVotesOn(int... indexes) {
    for (RedisServer server : servers(indexes)) {
      server.call("hset", lock.key(), "token", "dead", "fence", 1, "agreed", 0);
      server.call("pexpire", lock.key(), LONG);
    }
  }

  private List<RedisServer> servers(int... indexes) {
    return IntStream.of(indexes).mapToObj(deployment.servers()::get).toList();
  }
}
