package dev.stockade.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A shard with no replica to take over. It is the worst one to lose: it has the list of sales. */
@Tag("faults")
class DeadShardTest {
  @AutoClose final ClusterDeployment redis = new ClusterDeployment(0);
  @AutoClose final Instance instance = Instance.start(redis.url());

  @Test
  void theOtherShardsGoOnSellingAndExpiring() {
    RedisServer doomed = redis.masterOf("_catalog");
    List<SaleApi> sales = Stream.of("a", "b", "c").map(instance.api()::sale).toList();
    for (SaleApi sale : sales) {
      sale.api()
          .put(sale.path(), "{'items':[{'sku':'shoe','stock':5}],'holdSeconds':1}")
          .expect("201");
    }
    List<SaleApi> spared =
        sales.stream().filter(sale -> !redis.masterOf(sale.id()).equals(doomed)).toList();
    assertThat(spared).hasSize(2);

    doomed.process().kill();
    RedisServer witness = redis.masterOf(spared.get(0).id());
    Wait.until(
        "the cluster knows",
        () -> witness.call("cluster", "nodes").toString().contains("master,fail "));

    for (SaleApi sale : sales) {
      sale.buyShoe("ann", "k").expect(spared.contains(sale) ? "201" : "503 unavailable");
    }
    for (SaleApi sale : spared) {
      Wait.until("the hold expires", () -> sale.counts("shoe").equals("5/0/0"));
    }
    instance.api().get("/v1/sales").expect("503 unavailable");
    SaleApi unborn =
        Stream.of("d", "e", "f", "g", "h")
            .map(instance.api()::sale)
            .filter(sale -> !redis.masterOf(sale.id()).equals(doomed))
            .findFirst()
            .orElseThrow();
    instance
        .api()
        .put(unborn.path(), "{'items':[{'sku':'shoe','stock':5}]}")
        .expect("503 unavailable");
    instance.api().get(unborn.path()).expect("404 sale-not-found");
    instance.api().delete(spared.get(0).path() + "?force=true").expect("204");
    instance.api().get(spared.get(0).path()).expect("404 sale-not-found");
    instance.api().get("/readyz").expect("200");
  }
}
