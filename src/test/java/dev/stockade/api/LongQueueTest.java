package dev.stockade.api;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import io.vertx.core.Future;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Queues whose turns, restocks and ends are more work than one call to Redis may do. */
class LongQueueTest {
  private static final String END = "{'queue':{'endsAt':'2020-01-01T00:00:00Z'}}";
  private static final int ITEMS = 12;

  private final Random random = new Random(1);

  @Test
  void thousandsOfDistinctCartsAreServedInOrderWhileOthersJoinAndChange() {
    JsonObject definition = Sales.items(0, ITEMS, "stock", 250).put("paused", true);
    SaleApi sale = Instance.shared(0).newSale(definition.put("queue", JsonObject.of()));
    List<Answer> entrants =
        Sales.inBatches(sale, 2_000, i -> join("b" + i, someCarts() + ",'weight':" + (1 + i % 3)));

    Answer opened = sale.patch("{'paused':false}").expect("200");
    assertThat(opened.json().getJsonObject("queue").getLong("turns"))
        .as("in the first call")
        .isLessThan(500);
    for (int round = 0; round < 6; round++) {
      int first = 100 * round;
      Future<List<Answer>> meanwhile =
          Sales.via(sale, 1)
              .batchAsync(
                  IntStream.range(first, first + 100)
                      .mapToObj(i -> disturbance(i, entrants.get(i)))
                      .toList());
      sale.patch("{'items':[{'sku':'s0','paused':" + (round % 2 == 0) + "}]}").expect("200");
      sale.changeStock(Sales.items(round, 4, "delta", 30)).expect("200");
      assertThat(meanwhile.await()).allMatch(answer -> answer.status() < 500);
    }

    List<JsonObject> feed = awaitAllTurns(sale);
    assertThat(Sales.assertFair(feed).turns()).isGreaterThan(1_000);
    assertThat(waiting(sale)).isGreaterThan(100);
    sale.assertConsistent();
  }

  @Test
  void aRestockReachesAThousandDistinctQuantitiesInOrderWhileMoreJoin() {
    SaleApi sale = Sales.ofShoes(0, "'queue':{}");
    // The largest comes first, so waking the quantities from the smallest up must decide nothing.
    Sales.inBatches(sale, 1_200, i -> join("b" + i, shoes(1_200 - i)));

    Answer restocked = sale.changeStock("{'items':[{'sku':'shoe','delta':300000}]}").expect("200");
    assertThat(restocked.json().getJsonObject("queue").getLong("turns"))
        .as("in the first call")
        .isZero();
    Sales.inBatches(sale, 100, i -> join("late" + i, shoes(1 + i)));

    assertThat(Sales.assertFair(awaitAllTurns(sale)).turns()).isGreaterThan(250);
  }

  @Test
  void reopeningWhileTheEndIsUnderWaySparesNobodyAndServesOnlyNewcomers() {
    SaleApi sale = Sales.ofShoes(0, "'limitPerBuyer':2", "'queue':{}");
    List<Answer> losers =
        Sales.inBatches(
            sale, 3_000, i -> join("b" + i, shoes(2) + ",'alternatives':[[{'sku':'shoe'}]]"));

    assertThat(sale.patch(END).expect("200").json().getJsonObject("queue").getLong("waiting"))
        .as("after the first call")
        .isGreaterThan(2_000);
    sale.patch("{'queue':{'endsAt':null}}").expect("200");
    List<Answer> again = Sales.inBatches(sale, 20, i -> join("b" + (2_999 - i), shoes(1)));
    sale.changeStock("{'items':[{'sku':'shoe','delta':15}]}").expect("200");

    assertThat(Crowd.tally(again)).isEqualTo(Map.of("202", 20L));
    assertThat(again)
        .extracting(answer -> answer.json().getJsonObject("place").getLong("ahead"))
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, 20).boxed().toList());
    Wait.until("the end is done", () -> waiting(sale) == 5);
    List<JsonObject> feed = sale.events();
    assertThat(
            feed.stream()
                .filter(event -> "queue-ended".equals(event.getString("cause")))
                .map(LongQueueTest::idOf)
                .sorted())
        .isEqualTo(Sales.ids(losers).stream().sorted().toList());
    assertThat(Sales.assertFair(feed).turns()).isEqualTo(15);
    assertThat(sale.read().objects("items").get(0).getLong("wanted")).isEqualTo(5);
    sale.assertConsistent();
  }

  @Test
  void aSecondEndGetsPastTheHintsThatTheFirstLeft() {
    SaleApi sale = Sales.ofShoes(0, "'queue':{}");
    sale.buy("{'buyer':'ann','wait':true," + shoes(1) + "}").expect("202");
    sale.patch(END).expect("200");
    sale.patch("{'queue':{'endsAt':null}}").expect("200");
    // Clearing stops with the call that cancels the last purchase, wherever its budget ends.
    RedisServer.shared().call("zadd", new Tampering(sale.id()).key("lanes"), 0, "\0\0\0g-a-hint");
    Sales.inBatches(sale, 100, i -> join("b" + i, shoes(1)));

    sale.patch(END).expect("200");

    Wait.until("the end is done", () -> waiting(sale) == 0);
    sale.assertConsistent();
  }

  @Test
  void aLoserWhoseCancellationIsStillToComeSeesTheEndAndCanBuy() {
    SaleApi sale = Sales.ofShoes(5, "'limitPerBuyer':1", "'queue':{'maxHeld':1}");
    List<Answer> crowd = Sales.inBatches(sale, 2_000, i -> join("b" + i, shoes(1)));
    String last = idOf(sale.api().get(sale.path() + "/events?after=2001").objects("events").get(0));
    Answer loser = crowd.get(Sales.ids(crowd).indexOf(last));

    sale.patch(END).expect("200");

    assertThat(sale.api().get(loser.text("waitUrl") + "/status").text("cause"))
        .isEqualTo("queue-ended");
    sale.buyShoe(loser.text("buyer"), null).expect("201");
  }

  @Test
  void aQueueEndsAtItsTimeWithoutAnyRequest() {
    SaleApi sale = Sales.ofShoes(0, "'queue':{}");
    Answer ann = sale.buy("{'buyer':'ann','wait':true," + shoes(1) + "}").expect("202");
    Instant end = Sales.time(sale.read().json(), "now").plusMillis(300);

    sale.patch("{'queue':{'endsAt':'" + end + "'}}").expect("200");

    Wait.until("the sweeper ends it", () -> waiting(sale) == 0);
    assertThat(Sales.time(sale.read(ann).json(), "updatedAt")).isAfterOrEqualTo(end);
  }

  /** Waits until no waiting cart fits, which the audit does not ask. Answers the feed. */
  private static List<JsonObject> awaitAllTurns(SaleApi sale) {
    List<JsonObject> feed = new ArrayList<>();
    Map<String, JsonObject> purchases = new HashMap<>();
    Wait.until(
        "no waiting cart fits",
        () -> {
          Answer now = sale.read();
          while (feed.size() < now.json().getLong("seq")) {
            List<JsonObject> page =
                sale.api().get(sale.path() + "/events?after=" + feed.size()).objects("events");
            feed.addAll(page);
            page.stream()
                .filter(event -> event.containsKey("purchase"))
                .forEach(event -> purchases.put(idOf(event), event.getJsonObject("purchase")));
          }
          Map<String, Long> available = new HashMap<>();
          now.objects("items")
              .forEach(item -> available.put(item.getString("sku"), item.getLong("available")));
          return purchases.values().stream()
              .filter(purchase -> purchase.getString("status").equals("waiting"))
              .flatMap(
                  purchase ->
                      purchase
                          .getJsonArray("alternatives", JsonArray.of())
                          .copy()
                          .add(purchase.getValue("items"))
                          .stream())
              .noneMatch(cart -> fits((JsonArray) cart, available));
        });
    return feed;
  }

  private static boolean fits(JsonArray cart, Map<String, Long> available) {
    return cart.stream()
        .map(JsonObject.class::cast)
        .allMatch(line -> line.getLong("quantity") <= available.get(line.getString("sku")));
  }

  private String disturbance(int number, Answer entrant) {
    String own =
        "'id':'" + entrant.text("id") + "','body':{'token':'" + entrant.text("token") + "'";
    return switch (number % 4) {
      case 0 -> join("late" + number, someCarts());
      case 1 -> "{'action':'buy','body':{'items':" + someCart() + "}}";
      case 2 -> "{'action':'change'," + own + ",'items':" + someCart() + "}}";
      default -> "{'action':'cancel'," + own + "}}";
    };
  }

  private String someCarts() {
    return "'items':"
        + someCart()
        + ",'alternatives':"
        + Stream.generate(this::someCart).limit(random.nextInt(3)).toList();
  }

  private String someCart() {
    return random
        .ints(1 + random.nextInt(2), 0, ITEMS)
        .mapToObj(item -> "{'sku':'s" + item + "','quantity':" + (1 + random.nextInt(3)) + "}")
        .collect(joining(",", "[", "]"));
  }

  private static String shoes(int quantity) {
    return "'items':[{'sku':'shoe','quantity':" + quantity + "}]";
  }

  private static String join(String buyer, String members) {
    return "{'action':'buy','body':{'buyer':'" + buyer + "','wait':true," + members + "}}";
  }

  private static long waiting(SaleApi sale) {
    return sale.read().json().getJsonObject("queue").getLong("waiting");
  }

  private static String idOf(JsonObject event) {
    return event.getJsonObject("purchase").getString("id");
  }
}
