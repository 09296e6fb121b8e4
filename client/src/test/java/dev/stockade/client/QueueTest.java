package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueueTest extends ServiceTest {
  @Test
  void setsAQueueUpAndSeesItsDraw() {
    QueueSettings settings =
        new QueueSettings()
            .turn(Duration.ofSeconds(45))
            .maxHeld(5)
            .title("Spring")
            .checkoutUrl("https://shop.example/pay");
    Instant opens = Instant.parse("2999-01-01T00:00:00Z");
    Sale created =
        ok(sale.create(new SaleDefinition().item("shoe", 1).opensAt(opens).queue(settings)));
    String commitment = created.queue().commitment();
    assertThat(created.queue())
        .isEqualTo(
            new Sale.Queue(
                45,
                5L,
                "Spring",
                "https://shop.example/pay",
                0,
                commitment,
                null,
                null,
                0,
                0,
                null,
                null,
                false,
                null,
                null,
                null,
                null));

    Purchase early = ok(sale.join(shoes(1).buyer("ann")));
    assertThat(early.place().ahead()).isNull();
    assertThat(early.heldAt()).isNull();
    assertThat(early.toString()).doesNotContain(early.waitUrl());
    assertThat(shoe().wanted()).isEqualTo(1);
    assertThat(refusal(sale.change(new SaleChange().queue(null))).code())
        .isEqualTo(Problem.SALE_IN_USE);

    ok(sale.change(new SaleChange().opensAt(null).queue(new QueueSettings().maxHeld(null))));
    Sale.Queue drawn = ok(sale.get()).queue();
    assertThat(drawn.maxHeld()).isNull();
    Feed feed = sale.events(Feed.Position.START);
    assertThat(feed.next().sale().queue())
        .isEqualTo(
            new Event.QueueRules(
                45,
                5L,
                "Spring",
                "https://shop.example/pay",
                commitment,
                null,
                null,
                false,
                null,
                null,
                null,
                null));
    assertThat(feed)
        .toIterable()
        .filteredOn(event -> event.type().equals("queue-drawn"))
        .singleElement()
        .satisfies(event -> assertThat(event.seed()).isNotNull().isEqualTo(drawn.seed()));
  }

  @Test
  void waitsThroughAnOutageUntilItsTurn() throws InterruptedException {
    Purchase first = holdTheOnlyShoe();
    Purchase second = ok(sale.join(shoes(1).buyer("bob")));
    assertThat(second.status()).isEqualTo(Purchase.Status.WAITING);
    assertThat(second.place().ahead()).isZero();
    proxy.next(
        FaultyProxy.PASS,
        (exchange, upstream) -> {
          ok(stockade.purchase(first).cancel());
          FaultyProxy.problem(503, "unavailable").apply(exchange, upstream);
        });

    Purchase turn =
        client(proxy.url()).build().purchase(second).awaitTurn(Duration.ofMinutes(1)).orElseThrow();

    assertThat(turn.status()).isEqualTo(Purchase.Status.HELD);
    assertThat(turn.heldAt()).isAfter(turn.createdAt());
    assertThat(proxy.paths).hasSize(3);
    assertThat(ok(sale.history(second.id()))).extracting(Event::turn).containsExactly(false, true);
  }

  @Test
  void stopsWaitingWhenTheTimeIsUpOrOnAnInterruptOrOnLeaving() throws InterruptedException {
    holdTheOnlyShoe();
    PurchaseClient place = stockade.purchase(ok(sale.join(shoes(1).buyer("bob"))));
    assertThat(refusal(place.confirm()).code()).isEqualTo(Problem.PURCHASE_WAITING);
    assertThat(refusal(sale.join(shoes(1).buyer("bob"))).code()).isEqualTo(Problem.ALREADY_WAITING);
    assertThat(
            ok(sale.purchases(new PurchaseFilter().status(Purchase.Status.WAITING), null, 9))
                .items())
        .extracting(Purchase::buyer)
        .isEqualTo(List.of("bob"));

    assertThat(place.awaitTurn(Duration.ofMillis(50)).orElseThrow().status())
        .isEqualTo(Purchase.Status.WAITING);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> place.awaitTurn(Duration.ofDays(1)))
        .isInstanceOf(InterruptedException.class);
    ok(place.cancel());
    assertThat(place.awaitTurn(Duration.ofDays(1)).orElseThrow().status())
        .isEqualTo(Purchase.Status.CANCELLED);
  }

  @Test
  void joiningNeedsAQueueAndLeavesTheCartFitForBuying() {
    stockShoes(1);
    Cart cart = shoes(1).buyer("ann");

    assertThat(refusal(sale.join(cart)).code()).isEqualTo(Problem.NO_QUEUE);
    assertThat(ok(sale.buy(cart)).waitUrl()).isNull();
  }

  private Purchase holdTheOnlyShoe() {
    ok(sale.create(new SaleDefinition().item("shoe", 1).queue(new QueueSettings())));
    return ok(sale.join(shoes(1).buyer("ann")));
  }
}
