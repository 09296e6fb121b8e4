package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FeedTest extends ServiceTest {
  @BeforeEach
  void createSale() {
    stockShoes(10);
  }

  @Test
  void readsEveryKindOfEventAndResumesFromAPosition() {
    ok(sale.change(new SaleChange().limitPerBuyer(4).itemLimit("shoe", 2)));
    ok(sale.changeStock(new StockChange().item("shoe", -2).reason("damaged")));
    ok(stockade.purchase(ok(sale.buy(shoes(1).buyer("b")))).cancel("no"));

    Feed feed = sale.events(Feed.Position.START);
    assertThat(feed.next().sale().items())
        .containsExactly(
            new Event.ItemRules(
                "shoe",
                10L,
                null,
                List.of(),
                null,
                false,
                false,
                Set.of("sku", "stock", "limitPerBuyer", "uses")));
    assertThat(feed.next().sale().limitPerBuyer()).isEqualTo(4);
    assertThat(feed.next().items())
        .containsExactly(new Event.StockDelta("shoe", -2, List.of(), null, false, false));

    Feed resumed = sale.events(feed.position());
    assertThat(resumed.next().type()).isEqualTo("purchase-held");
    Event cancelled = resumed.next();
    assertThat(cancelled.previousStatus()).isEqualTo(Purchase.Status.HELD);
    assertThat(cancelled.purchase().status()).isEqualTo(Purchase.Status.CANCELLED);
    assertThat(cancelled.reason()).isEqualTo("no");
    assertThat(resumed.hasNext()).isFalse();
  }

  @Test
  void followsThroughFaultsWithoutGapsOrRepeats() throws Exception {
    proxy.next(FaultyProxy.PASS, FaultyProxy.LOSE_ANSWER, FaultyProxy.problem(503, "unavailable"));
    Feed feed =
        client(proxy.url()).retryFor(Duration.ZERO).build().sale(name).follow(Feed.Position.START);
    assertThat(feed.next().seq()).isEqualTo(1);
    CompletableFuture<List<Long>> followed =
        CompletableFuture.supplyAsync(
            () -> Stream.generate(feed::next).limit(5).map(Event::seq).toList());

    IntStream.range(0, 5).forEach(i -> ok(sale.buy(shoes(1))));

    assertThat(followed.get()).containsExactly(2L, 3L, 4L, 5L, 6L);
    Thread.currentThread().interrupt();
    assertThatThrownBy(feed::hasNext).hasMessageContaining("interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void noticesThatTheSaleWasReplaced() {
    Feed feed = sale.events(Feed.Position.START);
    feed.next();
    ok(sale.delete());
    stockShoes(3);

    assertThatThrownBy(feed::hasNext).hasMessageContaining(Problem.SALE_REPLACED);
  }

  @Test
  void passesOnAnEventOfANewerType() {
    proxy.next(
        FaultyProxy.rewrite(
            body -> body.replace("\"sale-created\"", "\"raffle-drawn\",\"purchase\":7")));

    Event event = client(proxy.url()).build().sale(name).events(Feed.Position.START).next();

    assertThat(event.type()).isEqualTo("raffle-drawn");
    assertThat(event.purchase()).isNull();
  }
}
