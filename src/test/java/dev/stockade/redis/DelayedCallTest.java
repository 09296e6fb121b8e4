package dev.stockade.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Proxy;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
