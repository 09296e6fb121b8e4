package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Reading and following a sale's events. */
class FeedTest {
  private static final String ONE_SHOE = "{'items':[{'sku':'shoe','stock':1}]}";

  @Test
  void pagesStartAfterAnySeq() {
    SaleApi sale = Sales.ofShoes(20);
    Sales.buyShoes(sale, 20);

    assertThat(seqs(read(sale, "limit=2").await())).containsExactly(1L, 2L);
    assertThat(seqs(read(sale, "after=7&limit=9").await())).isEqualTo(range(8, 16));
    assertThat(seqs(read(sale, "after=19").await())).containsExactly(20L, 21L);
    assertThat(seqs(read(sale, "after=21").await())).isEmpty();
    assertThat(seqs(read(sale, "after=9007199254740992").await())).isEmpty();
  }

  @Test
  void aPageOfLargeEventsIsShortButTheNextOneFollowsOn() {
    JsonObject item = JsonObject.of("sku", "shoe", "stock", 1);
    SaleApi sale = Instance.shared(0).newSale(JsonObject.of("items", List.of(item)));
    List<JsonObject> lines =
        IntStream.range(0, 1_000)
            .mapToObj(i -> JsonObject.of("sku", "x".repeat(250) + i, "delta", 1, "create", true))
            .toList();
    for (int i = 0; i < 4; i++) {
      sale.changeStock(JsonObject.of("items", lines)).expect("200");
    }

    assertThat(seqs(read(sale, "").await())).hasSizeBetween(1, 4);
    assertThat(sale.events()).hasSize(5);
    sale.assertConsistent();
  }

  @Test
  void aFollowerSeesEveryPurchaseOfARushOnce() {
    SaleApi sale = Sales.ofShoes(400);
    List<Future<Answer>> rush =
        IntStream.range(0, 400).mapToObj(i -> Sales.via(sale, i).buyShoeAsync(null, null)).toList();

    List<JsonObject> seen = new ArrayList<>();
    while (seen.size() < 400) {
      Answer page = read(sale, "limit=70&waitSeconds=30&after=" + (1 + seen.size())).await();
      assertThat(seqs(page)).startsWith(2L + seen.size());
      seen.addAll(page.objects("events"));
    }

    assertThat(seen.stream().map(event -> event.getJsonObject("purchase").getString("id")))
        .containsExactlyInAnyOrderElementsOf(Sales.ids(Crowd.of(400, rush::get)));
  }

  @Test
  void anEventWakesThoseWhoWaitForItOnEitherInstance() {
    SaleApi sale = Sales.ofShoes(2);
    List<Future<Answer>> forNext =
        IntStream.range(0, 20)
            .mapToObj(i -> read(Sales.via(sale, i), "after=1&waitSeconds=30"))
            .toList();
    Future<Answer> forLater = read(sale, "after=2&waitSeconds=30");
    assertThat(seqs(read(sale, "after=1&waitSeconds=1").await())).isEmpty();
    assertThat(forNext).noneMatch(Future::isComplete);
    long start = System.nanoTime();

    sale.buyShoe(null, null);
    assertThat(forNext).allSatisfy(poll -> assertThat(seqs(poll.await())).containsExactly(2L));
    assertThat(forLater.isComplete()).isFalse();
    sale.buyShoe(null, null);
    assertThat(seqs(forLater.await())).containsExactly(3L);

    assertThat(since(start)).as("woken, rather than timed out").isLessThan(Duration.ofSeconds(25));
  }

  @Test
  void aWaitOutlastsTheRequestTimeout() {
    SaleApi sale = Sales.ofShoes(1);
    try (Instance hasty =
        Instance.start(RedisServer.shared().url(), "--request-timeout-millis", "600")) {
      // A busy machine may miss so short a timeout, which is a 503.
      Wait.untilAsserted(
          () -> {
            long start = System.nanoTime();
            assertThat(seqs(read(sale.via(hasty.api()), "after=1&waitSeconds=1").await()))
                .isEmpty();
            assertThat(since(start)).isGreaterThan(Duration.ofMillis(990));
          });
    }
  }

  @Test
  void aReaderLearnsThatItsSaleWasReplaced() {
    SaleApi sale = Sales.ofShoes(1);
    String same = "saleCreatedAt=" + read(sale, "").await().text("saleCreatedAt");
    assertThat(seqs(read(sale, same).await())).containsExactly(1L);

    sale.api().delete(sale.path()).expect("204");
    read(sale, same).await().expect("404 sale-not-found");
    Answer successor = sale.api().put(sale.path(), ONE_SHOE).expect("201");

    read(sale, same + "&after=1&waitSeconds=30").await().expect("409 sale-replaced");
    assertThat(read(sale, "").await().text("saleCreatedAt")).isEqualTo(successor.text("createdAt"));
  }

  @Test
  void aWaitEndsWhenItsSaleIsReplacedByOneWithAsManyEvents() {
    SaleApi sale = Sales.ofShoes(1);
    String same = "saleCreatedAt=" + sale.read().text("createdAt");
    Future<Answer> poll = read(sale, same + "&after=1&waitSeconds=30");
    read(sale, "after=1&waitSeconds=1").await();
    long start = System.nanoTime();

    sale.api().delete(sale.path()).expect("204");
    sale.api().put(sale.path(), ONE_SHOE).expect("201");

    assertThat(poll.await().outcome()).isIn("409 sale-replaced", "404 sale-not-found");
    assertThat(since(start)).as("woken, rather than timed out").isLessThan(Duration.ofSeconds(25));
  }

  private static Future<Answer> read(SaleApi sale, String query) {
    return sale.api().send(HttpMethod.GET, sale.path() + "/events?" + query, null);
  }

  private static List<Long> seqs(Answer page) {
    return page.expect("200").objects("events").stream()
        .map(event -> event.getLong("seq"))
        .toList();
  }

  private static List<Long> range(long first, long last) {
    return LongStream.rangeClosed(first, last).boxed().toList();
  }

  private static Duration since(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos);
  }
}
