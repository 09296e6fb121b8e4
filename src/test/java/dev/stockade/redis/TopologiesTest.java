package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.SentinelDeployment;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Selling through each kind of deployment, while nothing fails. */
class TopologiesTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':10}]}";

  @Test
  void sellsThroughSentinelWithEveryPurchaseOnEveryReplica() {
    try (SentinelDeployment redis = new SentinelDeployment();
        Instance instance = Instance.start(redis.url(), "--request-timeout-millis", "20000")) {
      SaleApi sale = instance.api().newSale(SHOES);

      String id = sale.buyShoe("ann", "k").expect("201").text("id");

      for (RedisServer replica : redis.replicas()) {
        assertThat(replica.call("hexists", "stockade:{" + sale.id() + "}:records", id).toInteger())
            .isOne();
      }
      sale.assertConsistent();
    }
  }

  @Test
  void sellsOnEveryShardOfACluster() {
    try (ClusterDeployment redis = new ClusterDeployment(1);
        Instance instance = Instance.start(redis.url(), "--request-timeout-millis", "20000")) {
      List<SaleApi> sales = Stream.of("a", "b", "c").map(instance.api()::sale).toList();
      assertThat(sales.stream().map(sale -> redis.masterOf(sale.id())).distinct()).hasSize(3);

      for (SaleApi sale : sales) {
        instance.api().put(sale.path(), SHOES).expect("201");
        sale.act("confirm", sale.buyShoe("ann", "k").expect("201")).expect("200");
        assertThat(sale.counts("shoe")).isEqualTo("9/0/1");
      }
      assertThat(instance.api().get("/v1/sales").objects("sales")).hasSize(3);
    }
  }
}
