package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.SentinelDeployment;
import dev.stockade.testkit.Wait;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("faults")
class WebhookFaultsTest {
  private static final int WAVE = 20;
  // Keeps the feed small enough to compare in memory, however fast the machine.
  private static final long NANOS_BETWEEN_WAVES = 50_000_000;

  @AutoClose private final SentinelDeployment redis = new SentinelDeployment();
  @AutoClose private final Rig rig = new Rig(redis.url(), "stockade");
  private final AtomicBoolean selling = new AtomicBoolean(true);
  private final AtomicInteger waves = new AtomicInteger();

  @Test
  void killingTheSenderTheEndpointAndTheMasterSkipsAndReordersNothing() {
    // Refusals make later events overtake earlier ones wherever nothing forbids it.
    Random random = new Random(1);
    rig.shop.answer =
        (post, response) -> response.setStatusCode(random.nextInt(20) == 0 ? 500 : 200).end();
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    CompletableFuture<Void> rush = CompletableFuture.runAsync(() -> rush(sale));
    try (Child first = spawnSender()) {
      awaitDeliveries();
      try (Child second = spawnSender()) {
        second.runsUntil("it is ready", () -> second.output().contains("Ready"));
        first.kill();
        awaitDeliveries();

        rig.shop.close();
        awaitWaves(rush);
        rig.shop.open();
        awaitDeliveries();

        RedisServer master = redis.master();
        master.process().kill();
        Wait.until("there is another master", () -> redis.master() != master);
        master.restart();
        awaitWaves(rush);
        awaitDeliveries();

        selling.set(false);
        rush.join();
        rig.shop.assertHasFeedOf(sale);
        assertThat(second.output()).doesNotContain("Redis has lost");
      }
    } finally {
      selling.set(false);
    }
  }

  @Test
  void whatIsSetAsideSurvivesAFailoverAndArrivesInOrder() {
    rig.shop.answer =
        (post, response) ->
            response.setStatusCode(post.purchase("buyer").startsWith("refused") ? 400 : 200).end();
    Rig.Sender sender = rig.start();
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    List<Answer> early = Crowd.of(WAVE, i -> sale.buyShoeAsync("refused-early-" + i, null));
    sender.awaitMetric("set_aside_events", WAVE);
    // These are still being tried when the master dies.
    Crowd.of(WAVE, i -> sale.buyShoeAsync("refused-late-" + i, null));

    RedisServer master = redis.master();
    master.process().kill();
    Wait.until("there is another master", () -> redis.master() != master);
    master.restart();
    for (Answer held : early) {
      Wait.until("it is confirmed", () -> sale.act("confirm", held).status() == 200);
    }
    sale.buyShoe("ann", null).expect("201");

    rig.shop.awaitSeqs(sale, 1L, 3L * WAVE + 2);
    sender.awaitMetric("set_aside_events", 3 * WAVE);
    assertThat(rig.shop.attempts).noneMatch(post -> post.purchase("status").equals("confirmed"));

    rig.shop.answer = Shop.TAKE;
    rig.run("--retry-set-aside");
    rig.shop.assertHasFeedOf(sale);
    sender.awaitMetric("set_aside_events", 0);
    sender.awaitMetric("lag_events", 0);
  }

  private Child spawnSender() {
    return rig.spawn("--to=" + rig.shop.url(), "--secret=" + Rig.SECRET, "--from-start");
  }

  /** Each purchase has up to four events. What a failover turns away is left as it is. */
  private void rush(SaleApi sale) {
    while (selling.get()) {
      List<Answer> held =
          Crowd.of(WAVE, i -> sale.buyShoeAsync("b" + i, null)).stream()
              .filter(answer -> answer.status() == 201)
              .toList();
      Crowd.of(held.size(), i -> sale.actAsync("extend", held.get(i), "'seconds':900"));
      Crowd.of(held.size(), i -> sale.actAsync("confirm", held.get(i), ""));
      Crowd.of(held.size(), i -> sale.actAsync("refund", held.get(i), "'restock':true"));
      waves.addAndGet(held.size() / WAVE);
      LockSupport.parkNanos(NANOS_BETWEEN_WAVES);
    }
  }

  private void awaitWaves(CompletableFuture<Void> rush) {
    int target = waves.get() + 5;
    Wait.until("the sale goes on", () -> waves.get() >= target || rush.isDone());
    assertThat(rush).isNotDone();
  }

  private void awaitDeliveries() {
    int target = rig.shop.taken.size() + 25 * WAVE;
    Wait.until("events are delivered", () -> rig.shop.taken.size() >= target);
  }
}
