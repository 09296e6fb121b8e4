package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Proxy;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The log names the cause when a Redis lacks a command, refuses calls or has lost its data. */
class TroubledServerTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':10}]}";
  private static final String LOSSES = "stockade_redis_data_losses_total";

  @AutoClose final Log log = new Log();

  @Test
  void aServerWithoutWaitIsUsedOnlyWhileNoReplicaIsWaitedFor() {
    try (RedisServer redis = RedisServer.start("rename-command WAIT \"\"")) {
      try (Instance instance = Instance.startUnready(redis.url(), "--wait-replicas=1")) {
        log.await("does not run WAIT");
        instance.api().get("/readyz").expect("503 unavailable");
      }
      assertThat(log.text())
          .contains("--wait-replicas 0")
          .doesNotContain("do not reach enough replicas");
      try (Instance instance = Instance.start(redis.url())) {
        newSale(instance);
      }
    }
  }

  @Test
  void aCommandThatIsDeniedLaterIsNamedToo() {
    try (RedisServer redis = RedisServer.start();
        Instance instance = Instance.start(redis.url(), "--wait-replicas=all")) {
      SaleApi sale = newSale(instance);

      redis.call("acl", "setuser", "default", "-wait");
      Future<Answer> buying = sale.buyShoeAsync("ann", "k");
      log.await("does not run WAIT (NOPERM");
      redis.call("acl", "setuser", "default", "+wait");

      buying.await();
      Wait.untilAsserted(() -> assertThat(sale.buyShoe("ann", "k").status()).isIn(200, 201));
      assertThat(log.text()).doesNotContain("do not reach enough replicas");
    }
  }

  /** As ElastiCache Serverless does. */
  @Test
  void aServerThatRefusesScriptsWithoutKeysIsUsed() {
    String refusal = "return {err='ERR Lua scripts without any input keys are not supported.'}";
    try (RedisServer redis = RedisServer.start();
        Proxy proxy = new Proxy(redis.port())) {
      proxy.rewrite(
          "(?i)(EVAL\r\n)\\$\\d+\r\n[^\r]*(\r\n\\$1\r\n0\r\n)",
          "$1\\$" + refusal.length() + "\r\n" + refusal + "$2");
      try (Instance instance = Instance.start(proxy.url())) {
        newSale(instance).buyShoe("ann", "k").expect("201");
      }
      assertThat(redis.info("errorstat_ERR")).as("scripts that were refused").isNotEmpty();
    }
  }

  @Test
  void locksThatCanBeEvictedAreWarnedOf() {
    try (RedisServer redis = RedisServer.start("maxmemory-policy volatile-lru")) {
      Instance.start(redis.url()).close();
      assertThat(log.text()).as("with no maxmemory").doesNotContain("evict");

      redis.call("config", "set", "maxmemory", "100mb");
      Instance.start(redis.url()).close();
      assertThat(log.text()).containsOnlyOnce("can evict held locks");
    }
  }

  @Test
  void eachKindOfRefusalIsLoggedOnceWithItsCause() throws IOException {
    try (RedisServer redis = RedisServer.start();
        Instance instance = Instance.start(redis.url(), "--request-timeout-millis=1200")) {
      SaleApi sale = newSale(instance);

      redis.call("config", "set", "min-replicas-to-write", 1);
      assertRefused(sale, "NOREPLICAS", "min-replicas-to-write");
      redis.call("config", "set", "min-replicas-to-write", 0, "maxmemory", 1);
      assertRefused(sale, "OOM", "raise its maxmemory");
      redis.call("config", "set", "maxmemory", 0);
      redis.call("acl", "setuser", "default", "resetkeys", "~other:*");
      assertRefused(sale, "NOPERM", "--key-prefix");
      redis.call("acl", "setuser", "default", "allkeys");

      // A snapshot cannot take the place of a folder.
      Files.createDirectory(
          Path.of(redis.call("config", "get", "dir").get(1).toString(), "dump.rdb"));
      redis.call("config", "set", "save", "3600 1");
      redis.call("bgsave");
      Wait.until("the snapshot fails", () -> redis.info("rdb_last_bgsave_status").equals("err"));
      assertRefused(sale, "MISCONF", "its disk");
    }
  }

  @Test
  void aRedisThatComesBackEmptyIsAnErrorAndOneWithItsDataIsNot() {
    try (RedisServer redis = RedisServer.start();
        Instance instance = Instance.start(redis.url(), "--event-loops=2")) {
      SaleApi sale = newSale(instance);
      redis.call("save");
      redis.process().kill();
      redis.restart();
      Wait.untilAsserted(sale::read);
      assertThat(log.text()).doesNotContain("EMPTY");

      redis.process().kill();
      redis.restart("--dbfilename", "none.rdb");

      log.await("ERROR Redis " + redis.address() + " has come back");
      Wait.until("it is counted", () -> Scrape.of(instance.api()).value(LOSSES) >= 1);
      assertThat(log.linesWith("EMPTY")).hasSize(1);
    }
  }

  @Test
  void noConnectionIsLeftIdleForAServerToDrop() {
    try (RedisServer redis = RedisServer.start("timeout 2");
        Instance instance = Instance.start(redis.url())) {
      Wait.until(
          "every connection but this one outlives the server's idle timeout",
          () -> log.text().contains("is unavailable") || youngConnections(redis) == 1);

      assertThat(log.text()).doesNotContain("is unavailable");
      instance.api().get("/readyz").expect("200");
    }
  }

  private static long youngConnections(RedisServer redis) {
    return redis
        .call("client", "list")
        .toString()
        .lines()
        .filter(line -> line.matches(".* age=[0-3] .*"))
        .count();
  }

  private static SaleApi newSale(Instance instance) {
    SaleApi sale = instance.api().sale("drop");
    Wait.untilAsserted(
        () -> assertThat(sale.api().put(sale.path(), SHOES).status()).isIn(200, 201));
    return sale;
  }

  private void assertRefused(SaleApi sale, String kind, String remedy) {
    Wait.untilAsserted(() -> sale.buyShoe("ann", "k").expect("503 unavailable"));
    log.await("(" + kind);
    assertThat(log.linesWith("refuses calls (" + kind))
        .singleElement()
        .asString()
        .startsWith("WARN")
        .contains(remedy);
  }
}
