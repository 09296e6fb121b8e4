package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A Redis that can lose a sale or a lock is used only if the user has chosen that. */
class VolatileRedisTest {
  private static final String STRICT = "--allow-volatile-redis=false";
  private static final String KEYS = "--admin-keys=boss";
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':10}]}";

  @AutoClose final Log log = new Log();

  @ParameterizedTest
  @CsvSource({
    "appendonly, no, yes, no append-only file",
    "appendfsync, everysec, always, does not run with appendfsync always",
    "no-appendfsync-on-rewrite, yes, no, skips fsync during rewrites"
  })
  void itIsNotUsedUntilItKeepsEveryWrite(String setting, String bad, String good, String cause) {
    try (RedisServer redis = durable(setting + " " + bad);
        Instance instance = Instance.startUnready(redis.url(), STRICT, KEYS)) {
      log.await(cause);
      instance.api().get("/readyz").expect("503 unavailable");
      assertThat(log.text()).contains(setting + " " + good, "a replica", "--allow-volatile-redis");
      assertThat(DoctorTest.doctor(1, redis.url(), STRICT))
          .contains(cause, setting + " " + good, "--allow-volatile-redis");

      redis.call("config", "set", setting, good);
      instance.api().awaitReady();
    }
  }

  @Test
  void oneThatBecomesVolatileIsDropped() {
    try (RedisServer redis = durable();
        Instance instance = Instance.start(redis.url(), STRICT, KEYS)) {
      assertThat(log.text()).doesNotContain("WARN Redis");

      redis.call("config", "set", "appendfsync", "everysec");

      log.await("is unavailable: it does not run with appendfsync always");
      admin(instance).put("/v1/sales/drop", SHOES).expect("503 unavailable");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "appendonly no, --allow-volatile-redis=true, --admin-keys=boss, no append-only file",
    "appendonly no, --allow-volatile-redis=false, --http-host=127.0.0.1, no append-only file",
    "user default on nopass ~* &* +@all -config, --allow-volatile-redis=false, --admin-keys=boss, +config|get"
  })
  void theFlagATrialAndAHiddenPolicyOnlyWarn(
      String setting, String allow, String flag, String warning) {
    try (RedisServer redis = durable(setting)) {
      Instance.start(redis.url(), allow, flag).close();

      assertThat(log.linesWith(warning)).singleElement().asString().startsWith("WARN");
    }
  }

  @Test
  void aReplicaIsEnough() {
    try (RedisServer redis = RedisServer.start();
        Instance instance = Instance.startUnready(redis.url(), STRICT, KEYS)) {
      log.await("has no replica");
      try (RedisServer replica =
          RedisServer.start("replicaof " + Loopback.HOST + " " + redis.port())) {
        instance.api().awaitReady();
        assertThat(replica.isMaster()).isFalse();
      }
    }
  }

  @Test
  void theServersOfALockQuorumAreHeldToTheSame() {
    try (RedisServer redis = durable();
        RedisServer second = durable();
        RedisServer third = RedisServer.start()) {
      String quorum = String.join(",", redis.url(), second.url(), third.url());
      try (Instance instance =
          Instance.startUnready(redis.url(), STRICT, KEYS, "--lock-quorum", quorum)) {
        log.await(third.address() + " is unavailable: it has no append-only file");
        instance.api().get("/livez").expect("200");
      }
    }
  }

  @Test
  void oneThatCouldEvictALockSellsButGrantsNone() {
    try (RedisServer redis = durable("maxmemory 100mb", "maxmemory-policy volatile-lru");
        Instance instance = Instance.start(redis.url(), STRICT, KEYS)) {
      Api api = admin(instance);
      Wait.untilAsserted(
          () -> assertThat(api.put("/v1/sales/drop", SHOES).status()).isIn(200, 201));
      assertThat(api.post("/v1/locks/job/acquire", "{}").expect("503 unavailable").body())
          .contains("noeviction");

      redis.call("config", "set", "maxmemory-policy", "noeviction");

      Wait.untilAsserted(() -> api.post("/v1/locks/job/acquire", "{'token':'t'}").expect("200"));
    }
  }

  private static Api admin(Instance instance) {
    return instance.api().withKey("boss");
  }

  private static RedisServer durable(String... moreSettings) {
    return RedisServer.start(
        "appendonly yes", "appendfsync always", String.join("\n", moreSettings));
  }

  @Test
  void theFlagDoesNotUndoItsVariable() {
    assertThat(DoctorTest.doctor(0, RedisServer.shared().url(), "--allow-volatile-redis"))
        .contains("no append-only file");
  }
}
