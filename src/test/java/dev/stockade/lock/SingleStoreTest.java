package dev.stockade.lock;

import static dev.stockade.lock.LockApi.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import io.vertx.core.Future;
import org.junit.jupiter.api.Test;

class SingleStoreTest extends LockContract {
  SingleStoreTest() {
    super(1);
  }

  @Test
  void aFullRedisStillRenewsAndReleases() {
    hold("owner");
    redis().call("config", "set", "maxmemory", 1);
    try {
      lock.renew("owner", LONG).expect("200");
      assertThat(lock.release("owner")).isTrue();
    } finally {
      redis().call("config", "set", "maxmemory", 0);
    }
  }

  @Test
  void aUserWithoutChannelsStillHandsTheLockOn() {
    redis().call("acl", "setuser", "deaf", "on", ">secret", "~*", "+@all", "resetchannels");
    try (Instance instance =
        deployment.startInstance("--redis-username=deaf", "--redis-password=secret")) {
      LockApi deaf = lock.through(instance.api());
      hold("owner");
      Future<Answer> waiter = deaf.queue("waiter");

      assertThat(deaf.release("owner")).isTrue();

      waiter.await().expect("200");
    }
  }

  @Test
  void aRetryThatComesDuringItsFirstAttemptGetsTheSameGrant() {
    redis().call("client", "pause", 60_000, "write");
    Future<Answer> first = lock.queue("owner");
    Future<Answer> other = lock.queue("other");
    Future<Answer> retry = lock.queue("owner");

    redis().call("client", "unpause");

    assertThat(retry.await().expect("200").json().getLong("fence"))
        .isEqualTo(first.await().expect("200").json().getLong("fence"));
    lock.release("owner");
    other.await().expect("200");
  }

  @Test
  void keysKeepTheirStoredFormat() {
    new LockApi(lock.api(), "payouts").acquire("owner").expect("200");

    assertThat(redis().call("hget", "stockade:{lock:14}:v1:held:payouts", "token"))
        .hasToString("owner");
    assertThat(redis().call("get", "stockade:{lock:14}:v1:fence")).isNotNull();
  }

  private RedisServer redis() {
    return deployment.servers().get(0);
  }
}
