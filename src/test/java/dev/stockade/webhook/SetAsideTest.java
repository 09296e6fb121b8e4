package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import dev.stockade.webhook.Rig.Sender;
import dev.stockade.webhook.Shop.Post;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Events that the endpoint keeps refusing. */
class SetAsideTest {
  @AutoClose private final Rig rig = new Rig();
  private final Shop shop = rig.shop;

  @Test
  void thousandsOfRefusedEventsHoldUpNoOtherAndARestartResendsNothing() {
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    Crowd.of(4_000, i -> sale.buyShoeAsync("refused-" + i, null));
    refuse(400, post -> post.body().contains("refused-"));
    Sender sender = rig.start("--from-start");
    sale.buyShoe("ann", null).expect("201");

    shop.awaitSeqs(sale, 1L, 4_002L);
    sender.awaitMetric("set_aside_events", 4_000);
    sender.awaitMetric("lag_events", 0);
    assertThat(fields(sale)).doesNotContain("refused-");

    sender.stop();
    Sender restarted = rig.start();
    sale.buyShoe("bob", null).expect("201");
    shop.awaitSeqs(sale, 1L, 4_002L, 4_003L);

    assertThat(rig.run("--list-set-aside").lines()).hasSize(1 + 4_000);
    restarted.stop();
    rig.run("--forget");
    assertThat(fields(sale)).doesNotContain("aside:", "sent:", "retry:");
  }

  @Test
  void laterEventsOfThePurchaseWaitAcrossARestartAndFollowInOrderAfterARetry() {
    refuse(400, post -> post.seq() == 2);
    Sender first = rig.start();
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    Answer held = sale.buyShoe("ann", null).expect("201");
    sale.act("extend", held, "'seconds':900").expect("200");
    first.awaitMetric("set_aside_events", 2);
    sale.act("confirm", held).expect("200");
    first.awaitMetric("set_aside_events", 3);
    first.stop();

    Sender second = rig.start();
    sale.act("refund", held, "'restock':true").expect("200");
    sale.buyShoe("bob", null).expect("201");
    shop.awaitSeqs(sale, 1L, 6L);
    second.awaitMetric("set_aside_events", 4);
    assertThat(shop.attempts).map(Post::seq).containsOnly(1L, 2L, 6L);
    assertThat(rig.run("--list-set-aside", sale.id()))
        .containsPattern(sale.id() + ":2 +" + held.text("id") + " +400 +3 ");

    refuse(422, post -> post.seq() == 3);
    assertThat(rig.run("--retry-set-aside")).endsWith(": 1");
    Wait.untilAsserted(
        () -> assertThat(rig.run("--list-set-aside")).containsPattern(":3 +\\S+ +422 +2 "));
    shop.answer = Shop.TAKE;
    rig.run("--retry-set-aside", sale.id() + ":3");
    shop.assertHasFeedOf(sale);
    assertThat(shop.taken).hasSize(6);
    assertThat(shop.attempts.stream().map(Post::id).distinct()).hasSize(6);
    second.awaitMetric("set_aside_events", 0);
    assertThat(fields(sale)).doesNotContain("aside:", "sent:", "retry:");
  }

  @Test
  void aDeletionWaitsUntilTheyAreDroppedAndThoseBehindThemAreSent() {
    refuse(400, post -> post.seq() <= 2);
    Sender sender = rig.start();
    SaleApi sale = rig.finishedSale();
    sender.awaitMetric("set_aside_events", 3);
    sender.awaitMetric("lag_events", 0);
    rig.api.delete(sale.path()).expect("409 sale-in-use");

    assertThat(rig.run("--drop-set-aside", sale.id() + ":1")).endsWith("dropped: 1");
    shop.awaitSeqs(sale, 3L);
    sender.awaitMetric("set_aside_events", 1);
    rig.api.delete(sale.path()).expect("409 sale-in-use");

    assertThat(rig.run("--drop-set-aside", sale.id())).endsWith("dropped: 1");
    rig.api.delete(sale.path()).expect("204");
    assertThat(shop.seqsOf(sale)).containsExactly(3L);
  }

  @Test
  void theyAreTriedAgainWhenDueAndTheLongerTheyHaveFailedTheLessOften() {
    refuse(400, post -> true);
    Sender sender = rig.start();
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    sender.awaitMetric("set_aside_events", 1);

    // As if it had been refused since 1970.
    String entry = "aside:webhook:default/";
    RedisServer.shared()
        .call("hset", rig.saleKey(sale), entry, "400 0 0 1", "retry:webhook:default", 0);
    Wait.untilAsserted(
        () -> {
          String stored = RedisServer.shared().call("hget", rig.saleKey(sale), entry).toString();
          Instant due = Instant.ofEpochMilli(Long.parseLong(stored.split(" ", -1)[2]));
          assertThat(Duration.between(Instant.now(), due).toMinutes()).isBetween(58L, 60L);
        });
    assertThat(shop.attempts).hasSize(3 + 1);
  }

  private void refuse(int status, Predicate<Post> which) {
    shop.answer = (post, response) -> response.setStatusCode(which.test(post) ? status : 200).end();
  }

  private String fields(SaleApi sale) {
    return RedisServer.shared().call("hgetall", rig.saleKey(sale)).toString();
  }
}
