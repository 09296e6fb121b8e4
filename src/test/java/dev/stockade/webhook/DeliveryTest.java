package dev.stockade.webhook;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import dev.stockade.webhook.Rig.Sender;
import dev.stockade.webhook.Shop.Post;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What an endpoint gets, and what happens when it does not take it. */
class DeliveryTest {
  private static final String NEXT_SECRET = "whsec_bmV4dG5leHRuZXh0bmV4dG5leHRuZXh0";

  @AutoClose private final Rig rig = new Rig();
  private final Shop shop = rig.shop;

  @Test
  void eachEventIsPostedAsTheFeedShowsItAndTheStandardsLibraryVerifiesIt() throws Exception {
    Sender sender =
        rig.start(
            "--secret=" + Rig.SECRET + "," + NEXT_SECRET,
            "--to=" + shop.url().replace("//", "//ann:p%40ss@") + "/hooks/a%20b?key=1");
    SaleApi sale = rig.api.newSale("{'items':[{'sku':'shoe','stock':1}],'queue':{}}");
    Answer first = sale.buyShoe("Zoë 鞋", null).expect("201");
    sale.buy("{'buyer':'bob','wait':true,'items':[{'sku':'shoe'}]}").expect("202");
    sale.act("cancel", first).expect("200");

    shop.assertHasFeedOf(sale);

    for (Post post : shop.taken) {
      post.verify(Rig.SECRET);
      post.verify(NEXT_SECRET);
      assertThatThrownBy(() -> post.verify("whsec_b3RoZXJvdGhlcm90aGVyb3RoZXJvdGhl"))
          .isInstanceOf(WebhookVerificationException.class);
      JsonObject data = post.data();
      assertThat(new JsonObject(post.body()))
          .isEqualTo(
              JsonObject.of(
                  "type", data.getString("type"), "timestamp", data.getString("at"), "data", data));
      assertThat(post.uri()).isEqualTo("/hooks/a%20b?key=1");
      assertThat(post.headers().get("Content-Type")).isEqualTo("application/json");
      assertThat(post.headers().get("Authorization")).isEqualTo("Basic YW5uOnBAc3M=");
    }
    assertThat(shop.taken)
        .filteredOn(post -> post.data().getBoolean("turn", false))
        .map(post -> post.purchase("buyer"))
        .containsExactly("bob");
    sender.awaitMetric("deliveries_total", sale.events().size());
    sender.awaitMetric("lag_events", 0);
  }

  @Test
  void anythingButA2xxIsTriedAgainUnderTheSameId() {
    List<Consumer<HttpServerResponse>> faults =
        List.of(
            response -> response.setStatusCode(500).end(),
            response -> response.setStatusCode(410).end(),
            response -> response.setStatusCode(307).putHeader("Location", "/elsewhere").end(),
            HttpServerResponse::reset,
            response -> {},
            response -> response.setStatusCode(429).putHeader("Retry-After", "2").end());
    shop.answer =
        (post, response) -> {
          if (post.seq() > 1 && attemptsAt(post.seq()).size() == 1) {
            faults.get((int) post.seq() - 2).accept(response);
          } else {
            response.setStatusCode(204).end();
          }
        };
    Sender sender = rig.start("--endpoint-timeout-seconds=2");
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    Crowd.of(faults.size(), i -> sale.buyShoeAsync(null, null));

    shop.assertHasFeedOf(sale);

    assertThat(shop.attempts).map(Post::uri).containsOnly("/");
    assertThat(shop.attempts.stream().map(Post::id).distinct()).hasSize(faults.size() + 1);
    assertThat(sender.metric("failures_total")).isGreaterThanOrEqualTo(faults.size());
    List<Post> askedToWait = attemptsAt(faults.size() + 1);
    assertThat(Duration.ofNanos(askedToWait.get(1).nanos() - askedToWait.get(0).nanos()))
        .isGreaterThan(Duration.ofMillis(1_900));
    rig.log.await("Can deliver to " + shop.url() + " again");
    assertThat(rig.log.linesWith("Cannot deliver event"))
        .singleElement()
        .asString()
        .contains(sale.id());
  }

  @Test
  void a2xxCountsEvenIfItsBodyNeverEnds() {
    shop.answer = (post, response) -> response.setChunked(true).write("thinking");
    Sender sender = rig.start("--endpoint-timeout-seconds=1");

    rig.api.newSale(Rig.SHOES);

    sender.awaitMetric("deliveries_total", 1);
  }

  @Test
  void purchasesPassEachOtherButKeepTheirOwnOrder() {
    SaleApi sale = rig.api.newSale(Rig.SHOES);
    List<Answer> held = Crowd.of(60, i -> sale.buyShoeAsync("b" + i, null));
    Crowd.of(60, i -> sale.actAsync("confirm", held.get(i), ""));
    Crowd.of(60, i -> sale.actAsync("refund", held.get(i), "'restock':true"));
    Queue<HttpServerResponse> unanswered = new ConcurrentLinkedQueue<>();
    shop.answer = (post, response) -> unanswered.add(response);

    rig.start("--from-start", "--concurrency=40");

    Wait.until("40 are under way", () -> unanswered.size() == 40);
    Random random = new Random(1);
    shop.answer =
        (post, response) -> response.setStatusCode(random.nextInt(8) == 0 ? 503 : 200).end();
    assertThat(shop.attempts).hasSize(40);
    unanswered.forEach(response -> response.setStatusCode(503).end());
    shop.assertHasFeedOf(sale);
  }

  @Test
  void anEventAboutTheSaleLeavesOutItsItemsAbove20Kb() throws Exception {
    rig.start();
    List<JsonObject> items =
        IntStream.range(0, 2_000).mapToObj(i -> JsonObject.of("sku", "s" + i, "stock", 1)).toList();
    SaleApi large = rig.api.newSale(JsonObject.of("items", items, "holdSeconds", 77));
    List<JsonObject> deltas =
        IntStream.range(0, 1_000).mapToObj(i -> JsonObject.of("sku", "s" + i, "delta", 1)).toList();
    large.changeStock(JsonObject.of("items", deltas, "reason", "found")).expect("200");
    large.changeStock(JsonObject.of("items", deltas.subList(0, 400))).expect("200");

    shop.awaitSeqs(large, 1L, 2L, 3L);
    List<JsonObject> feed = large.events();
    feed.forEach(event -> event.put("saleId", large.id()));
    feed.get(0).put("itemsOmitted", true).getJsonObject("sale").getJsonArray("items").clear();
    feed.get(1).put("itemsOmitted", true).getJsonArray("items").clear();
    assertThat(shop.taken).map(Post::data).isEqualTo(feed);
    for (Post post : shop.taken) {
      assertThat(post.body()).hasSizeLessThanOrEqualTo(20_000);
      post.verify(Rig.SECRET);
    }
  }

  @Test
  void aBacklogIsReadOnlyAsFarAsItFitsAndHoldsUpNoOtherSaleOrName() {
    SaleApi large = rig.api.newSale(Rig.SHOES);
    String text = "鞋".repeat(255);
    String order = "{'buyer':'%s','reference':'%1$s','items':[{'sku':'shoe'}]}".formatted(text);
    int purchases = 2_000;
    Crowd.of(purchases, i -> rig.api.send(HttpMethod.POST, large.path() + "/purchases", order));
    shop.answer =
        (post, response) ->
            response.setStatusCode(post.body().contains(large.id()) ? 503 : 200).end();
    Sender sender = rig.start("--from-start");
    long eventBytes = 2L * 3 * text.length();
    Wait.until(
        "its share is read",
        () -> eventsTried() > MemoryBudget.MOST_BYTES_OF_A_SALE / eventBytes / 2);

    SaleApi small = rig.api.newSale(Rig.SHOES);
    shop.awaitSeqs(small, 1L);
    try (Shop other = new Shop()) {
      rig.start("--name=other", "--from-start", "--to=" + other.url())
          .awaitMetric("deliveries_total", purchases + 2);
    }

    assertThat(eventsTried() * eventBytes)
        .isLessThan(MemoryBudget.MOST_BYTES_OF_A_SALE + 512 * 1024);
    sender.awaitMetric("lag_events", purchases + 1);
  }

  @Test
  void typesThatAreLeftOutStillMoveThePosition() {
    Sender sender = rig.start("--types=purchase-confirmed, stock-changed");

    SaleApi sale = rig.finishedSale();

    Wait.until("it can be deleted", () -> rig.api.delete(sale.path()).status() == 204);
    assertThat(shop.seqsOf(sale)).containsExactly(2L);
    sender.awaitMetric("lag_events", 0);
  }

  @Test
  void theBackoffDoublesUpToHalfAMinute() {
    assertThat(DeliveryQueue.backoffMillis(0)).isBetween(250L, 500L);
    assertThat(DeliveryQueue.backoffMillis(3)).isBetween(2_000L, 4_000L);
    assertThat(DeliveryQueue.backoffMillis(Integer.MAX_VALUE)).isBetween(15_000L, 30_000L);
  }

  private long eventsTried() {
    return shop.attempts.stream().map(Post::id).distinct().count();
  }

  private List<Post> attemptsAt(long seq) {
    return shop.attempts.stream().filter(post -> post.seq() == seq).toList();
  }
}
