package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.redis.connection.Info;
import dev.stockade.redis.fitness.DurabilityRequirement;
import dev.stockade.redis.fitness.ServerCheck;
import dev.stockade.redis.replication.WaitReplicas;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A Redis that is down, full, too old or badly set up. */
class UnfitServerTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':10}]}";

  @AutoClose final Log log = new Log();
  @AutoClose final RedisServer redis = RedisServer.start();

  @Test
  void theServiceStartsWithoutRedisAndStaysReadyInALaterOutage() {
    redis.process().kill();
    try (Instance instance = Instance.startUnready(redis.url())) {
      instance.api().get("/livez").expect("200");
      instance.api().put("/v1/sales/drop", SHOES).expect("503 unavailable");
      instance.api().get("/readyz").expect("503 unavailable");

      redis.restart();
      instance.api().awaitReady();
      instance.api().put("/v1/sales/drop", SHOES).expect("201");

      redis.process().kill();
      Wait.untilAsserted(
          () -> instance.api().sale("drop").buyShoe("ann", "k").expect("503 unavailable"));
      instance.api().get("/readyz").expect("200");
    }
  }

  @Test
  void aPolicyThatCouldEvictASaleIsRefusedUntilItChanges() {
    redis.call("config", "set", "maxmemory-policy", "allkeys-lru");
    try (Instance instance = Instance.startUnready(redis.url())) {
      log.await("maxmemory-policy allkeys-lru could evict a sale");
      instance.api().put("/v1/sales/drop", SHOES).expect("503 unavailable");

      // A sale's keys never expire, so a volatile policy leaves them alone.
      redis.call("config", "set", "maxmemory-policy", "volatile-lru");
      instance.api().awaitReady();
    }
  }

  @Test
  void aVersionBelowSevenIsRefused() {
    ServerCheck check =
        new ServerCheck(false, WaitReplicas.NONE, DurabilityRequirement.OPTIONAL, false);
    String info = redis.call("info").toString();
    String older = info.replaceFirst("redis_version:\\S+", "redis_version:6.2.14");
    String newer = info.replaceFirst("redis_version:\\S+", "redis_version:10.0.0");

    assertThat(check.objection(new Info(older)).orElseThrow().text())
        .contains("6.2.14", "7.0 or later");
    assertThat(check.objection(new Info(newer))).isEmpty();
  }

  @Test
  void risksOfLosingSalesAreWarnedOfOnce() {
    try (RedisServer replica =
        RedisServer.start("replicaof " + Loopback.HOST + " " + redis.port())) {
      redis.awaitReplicas(1);
      Instance.start(redis.url(), "--event-loops", "2", "--wait-replicas=0").close();

      assertThat(log.text())
          .containsOnlyOnce(redis.address() + " has no append-only file")
          .containsOnlyOnce(redis.address() + " has replicas but --wait-replicas is 0")
          .doesNotContain(replica.address());
    }
  }

  @Test
  void aFullRedisRefusesNewPurchasesAndGoesOnWithTheRest() {
    try (Instance instance = Instance.start(redis.url(), "--request-timeout-millis", "30000")) {
      SaleApi sale = instance.api().newSale(SHOES);
      Answer paid = sale.buyShoe("ann", "k").expect("201");
      Answer dropped = sale.buyShoe("bob", "k").expect("201");
      sale.patch("{'holdSeconds':1}").expect("200");
      sale.buyShoe("cat", "k").expect("201");

      redis.call("config", "set", "maxmemory", 1);

      sale.buyShoe("dan", "k").expect("503 unavailable");
      assertThat(sale.buyShoe("ann", "k").expect("200").text("id")).isEqualTo(paid.text("id"));
      sale.act("confirm", paid).expect("200");
      sale.act("cancel", dropped).expect("200");
      Wait.until("the last hold expires", () -> sale.counts("shoe").equals("9/0/1"));
      sale.assertConsistent();
    }
  }
}
