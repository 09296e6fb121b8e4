package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Event;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import dev.stockade.webhook.Rig.Sender;
import dev.stockade.webhook.Shop.Post;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Where a name starts, how it goes on, and what waits for it. */
class PositionTest {
  @AutoClose private final Rig rig = new Rig();
  private final Shop shop = rig.shop;

  @Test
  void aNewNameStartsFromNowAndThenMissesNothingWhileItIsStopped() {
    SaleApi old = rig.api.newSale(Rig.SHOES);
    old.buyShoe("before", null).expect("201");
    rig.start().stop();
    old.buyShoe("meanwhile", null).expect("201");
    SaleApi created = rig.finishedSale();

    Sender sender = rig.start("--from-start");

    shop.awaitSeqs(created, 1L, 2L, 3L);
    shop.awaitSeqs(old, 3L);
    sender.awaitMetric("lag_events", 0);
    sender.stop();
    rig.start();
    old.buyShoe("after", null).expect("201");
    shop.awaitSeqs(old, 3L, 4L);
  }

  @Test
  void anEventHasOneIdUnderEveryNameAndASuccessorsEventsHaveOthers() {
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    rig.start("--from-start");
    rig.start("--from-start", "--name=second");
    shop.awaitSeqs(sale, 1L, 1L);

    rig.api.delete(sale.path()).expect("204");
    rig.api.put(sale.path(), Rig.SHOES).expect("201");

    shop.awaitSeqs(sale, 1L, 1L, 1L, 1L);
    assertThat(shop.taken.stream().map(Post::id).distinct()).hasSize(2);
  }

  @Test
  void anIdIsTheSameInEveryRelease() {
    Event event = new Event.QueueDrawn(2, Instant.ofEpochMilli(2_000), "seed");

    assertThat(new Message("drop", Instant.ofEpochMilli(1_000), event).id)
        .isEqualTo("evt_whWD6dDmemw_VizU");
  }

  @Test
  void anEventThatTakesALostOnesSeqIsSentUnderAnotherId() {
    rig.start();
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    sale.buyShoe("lost", null).expect("201");
    Wait.until("it is kept", () -> field(sale, "sink:webhook:default").equals("2"));

    // What a failover to a replica that had fallen behind does to the feed and the position.
    new Tampering(RedisServer.shared(), rig.prefix, sale.id()).dropLatestEvents();
    RedisServer.shared().call("hset", key(sale, "sale"), "sink:webhook:default", 1);
    sale.buyShoe("later", null).expect("201");

    shop.awaitSeqs(sale, 1L, 2L, 2L);
    assertThat(shop.taken).map(Post::id).doesNotHaveDuplicates();
  }

  @Test
  void twoCopiesOfANameSendEachEventOnceAndOneTakesOverFromTheOther() {
    List<Sender> copies = List.of(rig.start(), rig.start());
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    shop.answer = (post, response) -> response.setStatusCode(post.seq() == 102 ? 503 : 200).end();
    List<Answer> held = Crowd.of(50, i -> sale.buyShoeAsync("b" + i, null));
    Crowd.of(50, i -> sale.actAsync("confirm", held.get(i), ""));
    shop.assertHasFeedOf(sale);
    sale.buyShoe("stuck", null).expect("201");
    Wait.until("it is tried twice", () -> shop.attempts.size() >= 103);
    assertThat(shop.taken).hasSize(101);
    List<Sender> working =
        copies.stream().filter(copy -> copy.metric("failures_total") > 0).toList();
    assertThat(working).hasSize(1);

    working.get(0).stop();
    shop.answer = Shop.TAKE;

    shop.assertHasFeedOf(sale);
    assertThat(shop.taken).hasSize(102);
  }

  @Test
  void aDeletionWaitsForEachNameUntilItIsForgotten() {
    shop.answer = (post, response) -> response.setStatusCode(503).end();
    rig.start("--name=retired", "--from-start").stop();
    SaleApi sale = rig.finishedSale();
    Sender retired = rig.start("--name=retired");
    Wait.until("it has tried", () -> !shop.attempts.isEmpty());
    retired.stop();
    shop.answer = Shop.TAKE;
    Sender sender = rig.start("--from-start");
    shop.assertHasFeedOf(sale);
    sender.awaitMetric("lag_events", 0);
    sender.stop();
    assertThat(rig.api.delete(sale.path()).expect("409 sale-in-use").text("detail"))
        .contains("not yet fully delivered by the webhook retired");

    assertThat(run("--name=retired", "--forget")).endsWith("Forgot the webhook retired.");
    assertThat(run("--forget", "default")).endsWith("Forgot the webhook default.");

    assertThat(RedisServer.shared().call("hkeys", key(sale, "sale")).toString())
        .doesNotContain("webhook");
    rig.api.delete(sale.path()).expect("204");
  }

  @Test
  void aSaleInANewerFormatIsNamedAndCountsAsLagWhileOthersGoOn() {
    SaleApi newer = rig.api.newSale(Rig.SHOES);
    RedisServer.shared().call("hset", key(newer, "sale"), "version", 99);

    Sender sender = rig.start("--from-start");

    shop.awaitSeqs(rig.api.newSale(Rig.SHOES), 1L);
    sender.awaitMetric("lag_events", 1);
    assertThat(rig.log.linesWith("Cannot follow sale " + newer.id())).hasSize(1);
  }

  private String run(String... flags) {
    try (Child command = rig.spawn(flags)) {
      return command.finish();
    }
  }

  private String key(SaleApi sale, String part) {
    return rig.prefix + ":{" + sale.id() + "}:" + part;
  }

  private String field(SaleApi sale, String name) {
    return String.valueOf(RedisServer.shared().call("hget", key(sale, "sale"), name));
  }
}
