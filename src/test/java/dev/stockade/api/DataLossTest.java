package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A sale that has lost acknowledged purchases pauses itself, and a healthy one never does. */
class DataLossTest {
  private static final String SHOES = "{'items':[{'sku':'shoe','stock':3}]}";

  // Without an append-only file, a restart brings back the last snapshot.
  @AutoClose private final RedisServer redis = RedisServer.start("appendonly no");
  @AutoClose private final Instance first = Instance.start(redis.url());
  @AutoClose private final Instance second = Instance.start(redis.url());
  private final SaleApi sale = first.api().newSale(SHOES);
  private final SaleApi viaSecond = sale.via(second.api());

  @Test
  void anOlderSnapshotPausesTheSaleForAllUntilOneResume() {
    redis.call("save");
    sale.buyShoe("ann", null).expect("201");
    viaSecond.buyShoe("bob", null).expect("201");

    try (Log log = new Log();
        Instance fresh = Instance.start(redis.url())) {
      restart(fresh);

      // The instances that know have had no request.
      SaleApi viaFresh = sale.via(fresh.api());
      Wait.until("it is paused", () -> "data-loss".equals(viaFresh.read().text("pausedBy")));
      viaFresh.buyShoe("cy", null).expect("409 sale-paused");
      log.await("Redis has lost acknowledged changes to sale " + sale.id());
      assertThat(first.api().get("/metrics").body() + second.api().get("/metrics").body())
          .containsPattern("stockade_redis_data_losses_total [1-9]");

      assertThat(viaFresh.patch("{'paused':false}").expect("200").text("pausedBy")).isNull();
    }
    sale.buyShoe("cy", null).expect("201");
    viaSecond.buyShoe("di", null).expect("201");
    assertThat(sale.events("sale-changed"))
        .map(event -> event.getJsonObject("sale").getString("pausedBy"))
        .containsExactly("data-loss", null);
  }

  @Test
  void aLossShowsEvenAfterOthersHaveSoldPastIt() {
    sale.buyShoe("ann", null).expect("201");
    new Tampering(redis, sale.id()).dropLatestEvents();
    redis.call("hdel", new Tampering(sale.id()).key("sale"), "settledAt");
    viaSecond.buyShoe("bob", null).expect("201");
    viaSecond.buyShoe("cy", null).expect("201");

    sale.buyShoe("di", null).expect("409 sale-paused");
  }

  @Test
  void aSaleThatWasLostWholeIsCreatedAgainPaused() {
    sale.buyShoe("ann", null).expect("201");
    redis.call("flushall");

    Answer again = first.api().put(sale.path(), SHOES).expect("201");

    assertThat(again.text("pausedBy")).isEqualTo("data-loss");
    viaSecond.buyShoe("bob", null).expect("409 sale-paused");
    viaSecond.patch("{'paused':false}").expect("200");
    sale.buyShoe("bob", null).expect("201");
  }

  @Test
  void soItIsByAnInstanceThatNeverKnewIt() {
    sale.buyShoe("ann", null).expect("201");
    restart();
    Wait.until(
        "the loss is noticed",
        () -> redis.call("exists", new Tampering(sale.id()).key("sale")).toLong() == 1);

    assertThat(second.api().put(sale.path(), SHOES).expect("201").text("pausedBy"))
        .isEqualTo("data-loss");
  }

  @Test
  void aDeletionIsNoLossThroughAnyInstance() {
    viaSecond.buyShoe("ann", null).expect("201");
    first.api().delete(sale.path() + "?force=true").expect("204");
    viaSecond.buyShoe("bob", null).expect("404 sale-not-found");

    assertThat(second.api().put(sale.path(), SHOES).expect("201").text("state")).isEqualTo("open");
    sale.buyShoe("bob", null).expect("201");
  }

  @Test
  void aRestartThatLostNothingPausesNothing() {
    sale.changeStock("{'items':[{'sku':'shoe','delta':500}]}").expect("200");
    Crowd.of(400, i -> (i % 2 == 0 ? sale : viaSecond).buyShoeAsync(null, null))
        .forEach(answer -> answer.expect("201"));
    redis.call("save");

    restart();

    sale.buyShoe("ann", null).expect("201");
    viaSecond.buyShoe("bob", null).expect("201");
  }

  private void restart(Instance... others) {
    redis.process().kill();
    redis.restart();
    Stream.concat(Stream.of(first, second), Stream.of(others))
        .forEach(
            instance ->
                Wait.until(
                    "it is back", () -> instance.api().get("/v1/sales/none").status() == 404));
  }
}
