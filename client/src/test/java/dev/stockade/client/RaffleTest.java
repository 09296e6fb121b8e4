package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class RaffleTest extends ServiceTest {
  private static final Instant PAST = Instant.parse("2020-01-01T00:00:00Z");
  private static final Instant FUTURE = Instant.parse("2999-01-01T00:00:00Z");

  @Test
  void setsAndReadsEveryRule() {
    QueueSettings queue =
        new QueueSettings()
            .joinClosesAt(PAST)
            .endsAt(FUTURE)
            .publicJoin(true)
            .shopUrl("https://shop.example/")
            .logoUrl("https://shop.example/logo.png")
            .accent("#112233")
            .message("Good luck");
    SaleDefinition definition = new SaleDefinition().item("shoe", 1).limitPerBuyer(1).paused(true);

    Sale created = ok(sale.create(definition.deleteAfter(Duration.ofDays(1)).queue(queue)));

    Event.Rules rules = sale.events(Feed.Position.START).next().sale();
    assertThat(List.of(created, rules)).extracting("deleteAfterSeconds").containsOnly(86_400L);
    for (Object shown : List.of(created.queue(), rules.queue())) {
      assertThat(shown)
          .extracting(
              "joinClosesAt", "endsAt", "publicJoin", "shopUrl", "logoUrl", "accent", "message")
          .containsExactly(
              PAST,
              FUTURE,
              true,
              "https://shop.example/",
              "https://shop.example/logo.png",
              "#112233",
              "Good luck");
    }
    assertThat(refusal(sale.join(shoes(1).buyer("ann"))).code()).isEqualTo(Problem.QUEUE_CLOSED);
    assertThat(ok(stockade.sales(Sale.State.PAUSED, null, 1000)).items())
        .allMatch(listed -> listed.state() == Sale.State.PAUSED)
        .anyMatch(listed -> listed.id().equals(name));
    assertThat(ok(stockade.sales(Sale.State.OPEN, null, 1000)).items())
        .noneMatch(listed -> listed.id().equals(name));
  }

  @Test
  void aTurnGivesAnAlternativeAndTheEndCancelsTheRest() throws InterruptedException {
    openLater(new SaleDefinition().item("shoe", 0).item("boot", 1).item("lace", 2));
    Cart either = shoes(1).orElse().item("boot", 1).item("lace", 2);
    Purchase ann = ok(sale.join(either.buyer("ann").weight(3)));
    Purchase bob = ok(sale.join(shoes(1).buyer("bob")));
    assertThat(List.of(ann, bob)).extracting(Purchase::weight).containsExactly(3, 1);
    assertThat(ann.alternatives())
        .containsExactly(List.of(new Units("boot", 1), new Units("lace", 2)));
    CartChange change = new CartChange().item("shoe", 1).orElse().item("shoe", 2);
    assertThat(ok(stockade.purchase(bob).change(change)).alternatives()).hasSize(1);

    ok(sale.change(new SaleChange().opensAt(PAST)));
    assertThat(turnOf(ann).choice()).isEqualTo(1);
    ok(sale.change(new SaleChange().queue(new QueueSettings().endsAt(PAST))));
    assertThat(turnOf(bob).cause()).isEqualTo(Purchase.Cause.QUEUE_ENDED);

    assertThat(ok(sale.history(bob.id())))
        .last()
        .extracting(Event::cause)
        .isEqualTo(Purchase.Cause.QUEUE_ENDED);
    Sale ended = ok(sale.get());
    assertThat(ended.purchases()).isEqualTo(new Sale.PurchaseCounts(0, 1, 0, 1, 0, 0));
    assertThat(ended.queue().turns()).isEqualTo(1);
    assertThat(ended.queue().joined()).isEqualTo(2);
  }

  @Test
  void blocksAndUnblocks() {
    openLater(new SaleDefinition().item("shoe", 1));
    Purchase ann = ok(sale.join(shoes(1).buyer("ann")));
    ok(sale.join(shoes(1).buyer("bob").identity("card:1")));
    Blocklist bots = new Blocklist().buyer("ann").identity("card:1").reason("bot");

    assertThat(ok(sale.previewBlock(bots))).isEqualTo(2);
    assertThat(ok(sale.block(bots))).isEqualTo(2);

    assertThat(ok(sale.getPurchase(ann.id())).cause()).isEqualTo(Purchase.Cause.BLOCKED);
    assertThat(ok(sale.history(ann.id())).get(1).reason()).isEqualTo("bot");
    assertThat(refusal(sale.join(shoes(1).buyer("ann"))).code()).isEqualTo(Problem.BUYER_BLOCKED);
    ok(sale.unblock(bots));
    assertThat(ok(sale.join(shoes(1).buyer("ann"))).status()).isEqualTo(Purchase.Status.WAITING);
  }

  private void openLater(SaleDefinition items) {
    ok(sale.create(items.opensAt(FUTURE).queue(new QueueSettings())));
  }

  private Purchase turnOf(Purchase waiting) throws InterruptedException {
    PurchaseClient purchase = stockade.purchase(waiting);
    Purchase read;
    do {
      read = purchase.awaitTurn(Duration.ofMillis(50)).orElseThrow();
    } while (read.status() == Purchase.Status.WAITING);
    return read;
  }
}
