package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.fault.Deadline;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import dev.stockade.testkit.Wire;
import io.vertx.core.Future;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What keeps one sale, or one client, from taking the whole instance. */
class LoadSheddingTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':100}]}";
  private static final String CART = "{\"items\":[{\"sku\":\"shoe\"}]}";

  @Test
  void aHotSaleIsRefusedWhileOthersAndProbesAreServed() throws IOException {
    try (Instance instance =
        Instance.start(
            RedisServer.shared().url(),
            "--max-in-flight",
            "20",
            "--request-timeout-millis",
            "60000")) {
      Api api = instance.api();
      SaleApi hot = api.newSale(SHOES);
      SaleApi quiet = api.newSale(SHOES);
      List<Wire> waiting = new ArrayList<>();
      for (int i = 0; i < 20; i++) {
        waiting.add(new Wire(api).send(Wire.postHead(hot.path() + "/purchases", CART.length())));
      }
      Wait.until(
          "all are in flight", () -> Scrape.of(api).value("stockade_requests_in_flight") == 20);

      Answer refused = hot.buyShoe("ann", "k").expect("503 overloaded");

      assertThat(refused.headers().get("Retry-After")).isEqualTo("1");
      quiet.buyShoe("ann", "k").expect("201");
      api.get("/readyz").expect("200");
      for (Wire wire : waiting) {
        try (wire) {
          assertThat(wire.send(CART).rest()).startsWith("HTTP/1.1 201");
        }
      }
      assertThat(hot.counts("shoe")).isEqualTo("80/20/0");
      assertThat(Scrape.of(api).value("stockade_requests_in_flight")).isZero();
    }
  }

  @Test
  void aSlowRequestIsNotKeptWaitingByAYoungerOne() throws IOException {
    try (RedisServer redis = RedisServer.start();
        Instance instance = Instance.start(redis.url(), "--request-timeout-millis", "4000")) {
      SaleApi sale = instance.api().newSale(SHOES);
      try (Wire slow = new Wire(instance.api())) {
        slow.send(Wire.postHead(sale.path() + "/purchases", CART.length()));
        Deadline headStart = Deadline.in(Duration.ofSeconds(2));
        Wait.until("it has used up part of its time", () -> headStart.remainingMillis() <= 0);
        redis.call("client", "pause", 60_000, "write");
        Future<Answer> younger = sale.buyShoeAsync("ann", "k");
        Wait.until(
            "the younger one is with Redis",
            () -> Scrape.of(instance.api()).value("stockade_batch_size_count") == 1);

        assertThat(slow.send(CART).rest()).startsWith("HTTP/1.1 503");

        redis.call("client", "unpause");
        younger.await().expect("201");
        assertThat(sale.counts("shoe")).isEqualTo("99/1/0");
      }
    }
  }

  @Test
  void aClientThatLeavesMidwayGivesItsPlaceBack() throws IOException {
    try (Instance instance =
        Instance.start(RedisServer.shared().url(), "--request-timeout-millis", "60000")) {
      try (Wire wire = new Wire(instance.api())) {
        wire.send(Wire.postHead("/v1/sales/any/purchases", 100) + "{");
        Wait.until(
            "it is in flight",
            () -> Scrape.of(instance.api()).value("stockade_requests_in_flight") == 1);
      }
      Wait.until(
          "it has left", () -> Scrape.of(instance.api()).value("stockade_requests_in_flight") == 0);
      assertThat(Scrape.of(instance.api()).series().keySet())
          .noneMatch(series -> series.contains("request-timeout"));
    }
  }

  @Test
  void slowAndSilentClientsAreHungUpOn() throws IOException {
    try (Instance instance =
            Instance.start(
                RedisServer.shared().url(),
                "--request-timeout-millis",
                "500",
                "--idle-timeout-seconds",
                "2");
        Wire silent = new Wire(instance.api());
        Wire slow = new Wire(instance.api())) {
      slow.send(Wire.postHead("/v1/sales/any/purchases", 100) + "{");

      assertThat(slow.rest()).startsWith("HTTP/1.1 408").contains("request-timeout");
      assertThat(silent.rest()).isEmpty();
    }
  }
}
