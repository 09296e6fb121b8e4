package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Proxy;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Scrape;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A network that loses a call's reply, or delivers the call long after it was given up on. */
class DelayedCallTest {
  @AutoClose final RedisServer redis = RedisServer.start();
  @AutoClose final Proxy network = new Proxy(redis.port());
  @AutoClose final Instance direct = Instance.start(redis.url(), "--request-timeout-millis=30000");
  private final SaleApi sale = direct.api().newSale("{'items':[{'sku':'shoe','stock':2}]}");

  @Test
  void aDelayedOriginalCannotOverturnTheRefusalOfItsRetry() {
    try (Instance remote = Instance.start(network.url(), "--request-timeout-millis=1000")) {
      Answer first = sale.buyShoe("ann", "k").expect("201");
      network.hold("latecomer");
      Wait.untilAsserted(
          () -> sale.via(remote.api()).buyShoe("latecomer", "k").expect("504 outcome-unknown"));
      sale.buyShoe("bob", "k").expect("201");
      sale.buyShoe("latecomer", "k").expect("409 all-held");
      sale.act("cancel", first).expect("200");

      network.release();

      Wait.until(
          "the original arrives",
          () -> !redis.info("errorstat_LATE").isEmpty() || sale.counts("shoe").startsWith("0/"));
      assertThat(sale.counts("shoe")).isEqualTo("1/1/0");
    }
  }

  /** A backlog leaves as several batches at once, and the cut leaves all of them in doubt. */
  @Test
  void batchesThatAreUnderWayTogetherAreEachResentOnce() {
    try (Instance remote = Instance.start(network.url(), "--request-timeout-millis=15000")) {
      SaleApi crowded = direct.api().newSale("{'items':[{'sku':'shoe','stock':300}]}");
      crowded.buy("{'items':[{'sku':'hat'}]}").expect("422 unknown-sku"); // Caches the script.
      redis.call("client", "pause", 60_000, "write");
      List<Future<Answer>> buying =
          IntStream.range(0, 450)
              .mapToObj(i -> crowded.via(remote.api()).buyShoeAsync("crowd-" + i, null))
              .toList();
      Wait.until(
          "all are in flight",
          () -> Scrape.of(remote.api()).value("stockade_requests_in_flight") == buying.size());

      CompletableFuture<Void> cut = network.cutReplyTo("crowd-");
      redis.call("client", "unpause");

      List<Answer> answers = Crowd.of(buying.size(), buying::get);
      assertThat(cut).isDone();
      assertThat(Crowd.tally(answers)).isEqualTo(Map.of("201", 300L, "409 all-held", 150L));
      assertThat(crowded.events("purchase-held"))
          .extracting(event -> event.getJsonObject("purchase").getString("id"))
          .containsExactlyInAnyOrderElementsOf(
              answers.stream()
                  .filter(each -> each.status() == 201)
                  .map(each -> each.text("id"))
                  .toList());
    }
  }

  @Test
  void writesWithoutAKeyHappenOnceThoughTheirRepliesAreLost() {
    try (Instance remote = Instance.start(network.url(), "--request-timeout-millis=4500")) {
      // With the scripts cached, the reply that is cut is the real one.
      sale.buyShoe("ann", null).expect("201");
      sale.changeStock("{'items':[{'sku':'shoe','delta':1}]}").expect("200");
      SaleApi unlucky = sale.via(remote.api());

      CompletableFuture<Void> purchaseCut = network.cutReplyTo("unlucky");
      unlucky.buyShoe("unlucky", null).expect("201");
      CompletableFuture<Void> restockCut = network.cutReplyTo("found");
      unlucky.changeStock("{'items':[{'sku':'shoe','delta':5}],'reason':'found'}").expect("200");

      assertThat(List.of(purchaseCut, restockCut)).allMatch(CompletableFuture::isDone);
      assertThat(sale.counts("shoe")).isEqualTo("6/2/0");
    }
  }
}
