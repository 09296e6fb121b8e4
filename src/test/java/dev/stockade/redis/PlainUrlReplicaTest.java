package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** With default settings, a plain URL waits for replicas, even on a server that lacks ROLE. */
class PlainUrlReplicaTest {
  @AutoClose final Log log = new Log();
  @AutoClose final RedisServer master = RedisServer.start("rename-command ROLE \"\"");

  @AutoClose
  final Instance instance = Instance.start(master.url(), "--request-timeout-millis=1500");

  @Test
  void aReplicaThatComesAfterTheStartIsWaitedForAtOnce() {
    SaleApi sale = newSale();
    assertThat(master.info("cmdstat_wait")).as("WAITs while there is no replica").isEmpty();
    try (RedisServer replica = newReplica(1)) {
      replica.process().freeze();

      assertThat(sale.buyShoe("ann", "k").status()).isIn(503, 504);
      log.await(replica.address() + " is behind");

      replica.process().thaw();
      awaitSale(sale, "ann");
    }
  }

  @Test
  void aReplicaThatDropsOutIsStillWaitedForAfterAReconnection() {
    try (RedisServer staying = newReplica(1);
        RedisServer leaving = newReplica(2)) {
      SaleApi sale = newSale();
      leaving.process().kill();
      Wait.until("the master notices", () -> master.info("connected_slaves").equals("1"));
      master.call("client", "kill", "type", "normal");
      log.await("is back");

      Wait.untilAsserted(
          () -> {
            assertThat(sale.buyShoe("ann", "k").status()).isIn(503, 504);
            assertThat(log.text()).contains(leaving.address() + " is missing", "--wait-replicas N");
          });
      assertThat(log.text()).doesNotContain(staying.address() + " is missing");

      leaving.restart();
      awaitSale(sale, "ann");
    }
  }

  private RedisServer newReplica(int number) {
    RedisServer replica = RedisServer.start("replicaof " + Loopback.HOST + " " + master.port());
    Wait.until("it is online", () -> master.info("slave" + (number - 1)).contains("state=online"));
    return replica;
  }

  private SaleApi newSale() {
    SaleApi sale = instance.api().sale("drop");
    String shoes = "{'items':[{'sku':'shoe','stock':10}]}";
    Wait.untilAsserted(
        () -> assertThat(sale.api().put(sale.path(), shoes).status()).isIn(200, 201));
    return sale;
  }

  private static void awaitSale(SaleApi sale, String buyer) {
    Wait.untilAsserted(() -> assertThat(sale.buyShoe(buyer, "k").status()).isIn(200, 201));
  }
}
