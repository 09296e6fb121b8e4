package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Child;
import dev.stockade.testkit.ClusterDeployment;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import dev.stockade.webhook.Rig.Sender;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** In a cluster a name is registered on one shard, and has its positions on all. */
@Tag("faults")
class ClusterWebhooksTest {
  @AutoClose private final ClusterDeployment redis = new ClusterDeployment(1);
  @AutoClose private final Rig rig = new Rig(redis.url(), "stockade");

  @Test
  void everyShardIsDeliveredThroughAFailoverOfTheRegistrysShardAndThenForgotten() {
    Sender sender = rig.start();
    List<SaleApi> sales = Stream.of("a", "b", "c").map(rig.api::sale).toList();
    assertThat(sales).map(sale -> redis.masterOf(sale.id())).doesNotHaveDuplicates();
    sales.forEach(sale -> rig.api.put(sale.path(), Rig.SHOES).expect("201"));
    rig.shop.answer = (post, response) -> response.setStatusCode(post.seq() == 5 ? 500 : 200).end();
    sales.forEach(sale -> Crowd.of(20, i -> sale.buyShoeAsync("early" + i, null)));
    Wait.until("all but one of each sale are taken", () -> rig.shop.taken.size() >= 60);

    RedisServer master = redis.masterOf("_catalog");
    master.process().kill();
    Wait.until("there is another master", () -> redis.masterOf("_catalog") != master);
    master.restart();
    rig.shop.answer = Shop.TAKE;

    for (SaleApi sale : sales) {
      Wait.until("it sells again", () -> sale.buyShoe("late", "k").status() < 300);
      rig.shop.assertHasFeedOf(sale);
    }
    sender.awaitMetric("lag_events", 0);
    sender.stop();
    try (Child forget = rig.spawn("--forget")) {
      assertThat(forget.finish()).endsWith("Forgot the webhook default.");
    }
    for (SaleApi sale : sales) {
      String key = "stockade:{" + sale.id() + "}:sale";
      assertThat(redis.masterOf(sale.id()).call("hkeys", key).toString()).doesNotContain("webhook");
    }
  }
}
