package dev.stockade.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpMethod;
import java.util.List;
import org.junit.jupiter.api.Test;

class MetricsTest {
  @Test
  void outcomesBatchesAndExpiryAreMeasured() {
    try (RedisServer redis = RedisServer.start();
        Instance instance = Instance.start(redis.url(), "--request-timeout-millis", "30000")) {
      SaleApi sale =
          instance
              .api()
              .newSale("{'items':[{'sku':'shoe','stock':2}],'holdSeconds':1,'limitPerBuyer':1}");
      sale.buyShoe("ann", null).expect("201");
      sale.buyShoe("bob", null).expect("201");
      sale.buyShoe(null, null).expect("422 buyer-required");
      Wait.until(
          "a sweep is measured",
          () -> Scrape.of(instance.api()).value("stockade_expiry_lag_seconds_count") > 0);

      Scrape scrape = Scrape.of(instance.api());

      assertThat(scrape.series())
          .containsEntry(
              "stockade_requests_total{code=\"ok\",route=\"createPurchase\",status=\"201\"}", 2.0)
          .containsEntry(
              "stockade_requests_total{code=\"buyer-required\",route=\"createPurchase\",status=\"422\"}",
              1.0)
          .containsEntry(
              "stockade_request_duration_seconds_bucket{route=\"createPurchase\",le=\"+Inf\"}", 3.0)
          .containsEntry("stockade_batch_size_sum", 3.0)
          .containsEntry("stockade_queue_depth", 0.0)
          .containsEntry("stockade_redis_masters_unavailable", 0.0)
          .containsKey("jvm_threads_live_threads");
      assertThat(scrape.value("stockade_redis_round_trip_seconds_count")).isGreaterThanOrEqualTo(3);

      redis.process().kill();
      Wait.until(
          "the outage shows",
          () -> Scrape.of(instance.api()).value("stockade_redis_masters_unavailable") == 1);
      instance.api().get("/readyz").expect("200");
    }
  }

  @Test
  void blocksTheirRefusalsAndAutomaticDeletionsAreCounted() {
    try (Instance instance =
        Instance.start(
            RedisServer.shared().url(),
            "--key-prefix",
            "metrics-" + Ids.random(),
            "--request-timeout-millis",
            "30000")) {
      Api api = instance.api();
      SaleApi sale = api.newSale("{'items':[{'sku':'shoe','stock':2}],'deleteAfterSeconds':0}");
      api.post(sale.path() + "/blocks", "{'buyers':['bot']}").expect("200");
      sale.buyShoe("bot", null).expect("409 buyer-blocked");
      assertThat(Scrape.of(api).series())
          .containsEntry(
              "stockade_requests_total{code=\"ok\",route=\"blockBuyers\",status=\"200\"}", 1.0)
          .containsEntry(
              "stockade_requests_total{code=\"buyer-blocked\",route=\"createPurchase\",status=\"409\"}",
              1.0)
          .containsEntry("stockade_sales_automatic_deletions_total", 0.0);

      sale.patch("{'closesAt':'2020-01-01T00:00:00Z'}");

      Wait.until(
          "the deletion is counted",
          () -> Scrape.of(api).value("stockade_sales_automatic_deletions_total") == 1);
    }
  }

  @Test
  void noRequestCanAddALabel() {
    Api api = Instance.shared(0);
    api.send(HttpMethod.valueOf("MADEUP"), "/madeup", null).await();
    api.get("/v1/sales/madeup").expect("404 sale-not-found");

    assertThat(api.get("/metrics").body())
        .contains("route=\"none\"", "route=\"getSale\"")
        .doesNotContainIgnoringCase("madeup");
  }

  @Test
  void theManagementPortTakesHealthAndMetricsAndNothingElse() {
    try (Instance instance =
        Instance.start(
            RedisServer.shared().url(), "--management-port", "0", "--admin-keys", "boss")) {
      for (String path : List.of("/livez", "/readyz", "/metrics")) {
        instance.management().get(path).expect("200");
        instance.api().withKey("boss").get(path).expect("404 not-found");
      }
      instance.management().withKey("boss").get("/v1/sales").expect("404 not-found");
    }
  }
}
