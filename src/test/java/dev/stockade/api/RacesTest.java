package dev.stockade.api;

import static dev.stockade.api.Sales.buyShoes;
import static dev.stockade.api.Sales.time;
import static dev.stockade.api.Sales.via;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Loopback;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import io.vertx.core.Future;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Requests that meet through two instances end in exactly one outcome. */
class RacesTest {
  private static final int RACES = 100;

  private interface Contender extends BiFunction<SaleApi, Answer, Future<Answer>> {}

  @Test
  void confirmAgainstExpiry() {
    SaleApi sale = Sales.ofShoes(RACES, "'holdSeconds':1");
    List<Answer> holds = buyShoes(sale, RACES);

    // From just before each deadline to just after it.
    List<Answer> confirms =
        Crowd.of(
            RACES,
            i -> {
              Instant deadline = time(holds.get(i).json(), "expiresAt");
              long delay = Duration.between(Instant.now(), deadline).toMillis() + i - 70;
              return Loopback.VERTX
                  .timer(Math.max(1, delay))
                  .compose(due -> via(sale, i + 1).actAsync("confirm", holds.get(i), ""));
            });

    for (int i = 0; i < RACES; i++) {
      Instant deadline = time(holds.get(i).json(), "expiresAt");
      JsonObject ended = sale.read(holds.get(i)).json();
      if (confirms.get(i).status() == 200) {
        assertThat(ended.getString("status")).isEqualTo("confirmed");
        assertThat(time(ended, "confirmedAt")).isBefore(deadline);
      } else {
        confirms.get(i).expect("409 purchase-expired");
        assertThat(ended.getString("status")).isEqualTo("expired");
        assertThat(time(ended, "updatedAt")).isAfterOrEqualTo(deadline);
      }
    }
    long sold = Crowd.tally(confirms).getOrDefault("200", 0L);
    assertThat(sold).isLessThan(RACES);
    assertEnd(sale, (RACES - sold) + "/0/" + sold, 2 * RACES);
  }

  @Test
  void confirmAgainstCancel() {
    SaleApi sale = Sales.ofShoes(RACES);

    List<String> ends = race(sale, buyShoes(sale, RACES), act("confirm", ""), act("cancel", ""));

    assertThat(ends).isSubsetOf("200, 409 purchase-confirmed", "409 purchase-cancelled, 200");
    int sold = Collections.frequency(ends, "200, 409 purchase-confirmed");
    assertEnd(sale, (RACES - sold) + "/0/" + sold, 2 * RACES);
  }

  @Test
  void twoPaymentsForOneHold() {
    SaleApi sale = Sales.ofShoes(RACES);

    List<String> ends =
        race(
            sale,
            buyShoes(sale, RACES),
            act("confirm", "'paymentReference':'card'"),
            act("confirm", "'paymentReference':'cash'"));

    assertThat(ends).isSubsetOf("200, 409 purchase-confirmed", "409 purchase-confirmed, 200");
    assertEnd(sale, "0/0/" + RACES, 2 * RACES);
  }

  @Test
  void doubleCancel() {
    SaleApi sale = Sales.ofShoes(RACES);

    List<String> ends = race(sale, buyShoes(sale, RACES), act("cancel", ""), act("cancel", ""));

    assertThat(ends).containsOnly("200, 200");
    assertEnd(sale, RACES + "/0/0", 2 * RACES);
  }

  @Test
  void doubleRefund() {
    SaleApi sale = Sales.ofShoes(RACES, "'holdSeconds':0");
    Contender refund = act("refund", "'restock':true");

    assertThat(race(sale, buyShoes(sale, RACES), refund, refund)).containsOnly("200, 200");

    assertEnd(sale, RACES + "/0/0", 2 * RACES);
  }

  @Test
  void partialRefundsCountOncePerKeyAndNeverPassTheCart() {
    SaleApi sale = Sales.ofShoes(5 * RACES, "'holdSeconds':0");
    List<Answer> purchases =
        Crowd.of(RACES, i -> post(sale, "/purchases", "{'items':[{'sku':'shoe','quantity':5}]}"));

    assertThat(race(sale, purchases, refundTwo("same"), refundTwo("same")))
        .containsOnly("200, 200");
    assertThat(race(sale, purchases, refundTwo("one"), refundTwo("other")))
        .isSubsetOf("200, 409 refund-exceeded", "409 refund-exceeded, 200");

    assertEnd(sale, 4 * RACES + "/0/" + RACES, 3 * RACES);
  }

  @Test
  void ofTwoWhoSawTheSamePurchaseOnlyOneRefundsIt() {
    SaleApi sale = Sales.ofShoes(5 * RACES, "'holdSeconds':0");
    List<Answer> purchases =
        Crowd.of(RACES, i -> post(sale, "/purchases", "{'items':[{'sku':'shoe','quantity':5}]}"));

    assertThat(race(sale, purchases, refundTwoAfter(0, "one"), refundTwoAfter(0, "other")))
        .isSubsetOf("200, 409 refund-outdated", "409 refund-outdated, 200");
    assertThat(race(sale, purchases, refundTwoAfter(2, "same"), refundTwoAfter(2, "same")))
        .containsOnly("200, 200");

    assertEnd(sale, 4 * RACES + "/0/" + RACES, 3 * RACES);
  }

  @Test
  void latePaymentsAgainstNewBuyers() {
    SaleApi sale = Sales.ofShoes(RACES);
    List<Answer> lapsed = buyShoes(sale, RACES);
    new Tampering(sale.id()).makeOverdue(Sales.ids(lapsed));
    sale.api().get(sale.path() + "/purchases").expect("200");
    sale.patch("{'holdSeconds':0}").expect("200");

    List<String> ends =
        race(
            sale,
            lapsed,
            act("confirm", "'reacquire':true"),
            (through, hold) -> through.buyShoeAsync(null, null));

    List<String> outcomes =
        ends.stream().flatMap(end -> List.of(end.split(", ")).stream()).toList();
    assertThat(outcomes).isSubsetOf("200", "201", "409 sold-out");
    assertThat(Collections.frequency(outcomes, "409 sold-out")).isEqualTo(RACES);
    assertEnd(sale, "0/0/" + RACES, 3 * RACES + 1);
  }

  @Test
  void restockDuringARush() {
    SaleApi sale = Sales.ofShoes(20, "'holdSeconds':0");

    // Every change is sent twice, once through each instance.
    List<Answer> answers =
        Crowd.of(
            500,
            i ->
                i % 50 < 2
                    ? post(
                        withKey(via(sale, i), "delivery-" + i / 50),
                        "/stock-changes",
                        "{'items':[{'sku':'shoe','delta':10}]}")
                    : via(sale, i).buyShoeAsync(null, null));

    Map<String, Long> tally = Crowd.tally(answers);
    long sold = tally.get("201");
    assertThat(tally).isEqualTo(Map.of("200", 20L, "201", sold, "409 sold-out", 480 - sold));
    assertEnd(sale, (120 - sold) + "/0/" + sold, 10 + sold);
  }

  @Test
  void takingStockAwayDuringARush() {
    SaleApi sale = Sales.ofShoes(RACES, "'holdSeconds':0");

    List<Answer> answers =
        Crowd.of(
            3 * RACES,
            i ->
                i % 3 == 0
                    ? post(via(sale, i), "/stock-changes", "{'items':[{'sku':'shoe','delta':-1}]}")
                    : via(sale, i).buyShoeAsync(null, null));

    Map<String, Long> tally = Crowd.tally(answers);
    long sold = tally.getOrDefault("201", 0L);
    assertThat(tally.keySet()).isSubsetOf("200", "201", "409 sold-out", "409 insufficient-stock");
    assertThat(sold + tally.getOrDefault("200", 0L)).isEqualTo(RACES);
    assertEnd(sale, "0/0/" + sold, RACES);
  }

  @Test
  void oppositeCartOrders() {
    SaleApi sale =
        Instance.shared(0)
            .newSale("{'items':[{'sku':'shoe','stock':60},{'sku':'hat','stock':50}]}");
    List<String> carts =
        List.of(
            "{'items':[{'sku':'shoe'},{'sku':'hat'}]}", "{'items':[{'sku':'hat'},{'sku':'shoe'}]}");

    List<Answer> answers = Crowd.of(300, i -> post(via(sale, i), "/purchases", carts.get(i % 2)));

    assertThat(Crowd.tally(answers)).isEqualTo(Map.of("201", 50L, "409 all-held", 250L));
    assertThat(sale.counts("hat")).isEqualTo("0/50/0");
    assertEnd(sale, "10/50/0", 50);
  }

  @Test
  void twoDefinitionsOfOneSale() {
    SaleApi sale = Instance.shared(0).sale("sale-" + Ids.random());

    List<Answer> answers =
        Crowd.of(
            20,
            i ->
                Instance.shared(i)
                    .send(
                        HttpMethod.PUT,
                        sale.path(),
                        "{'items':[{'sku':'shoe','stock':" + i % 2 + "}]}"));

    assertThat(Crowd.tally(answers))
        .isEqualTo(Map.of("201", 1L, "200", 9L, "409 sale-exists", 10L));
    assertEnd(sale, (answers.get(0).status() == 409 ? 1 : 0) + "/0/0", 0);
  }

  /** For each purchase, the outcomes of two requests that start together, as "first, second". */
  private static List<String> race(
      SaleApi sale, List<Answer> purchases, Contender first, Contender second) {
    List<Answer> answers =
        Crowd.of(
            2 * purchases.size(),
            i -> (i % 2 == 0 ? first : second).apply(via(sale, i + i / 2), purchases.get(i / 2)));
    return IntStream.range(0, purchases.size())
        .mapToObj(i -> answers.get(2 * i).outcome() + ", " + answers.get(2 * i + 1).outcome())
        .toList();
  }

  private static Contender act(String action, String members) {
    return (sale, purchase) -> sale.actAsync(action, purchase, members);
  }

  private static Contender refundTwo(String key) {
    return (sale, purchase) ->
        withKey(sale, key)
            .actAsync("refund", purchase, "'restock':true,'items':[{'sku':'shoe','quantity':2}]");
  }

  private static Contender refundTwoAfter(int refundedBefore, String key) {
    String fields =
        "'restock':true,'items':[{'sku':'shoe','quantity':2}],'refundedBefore':" + refundedBefore;
    return (sale, purchase) -> withKey(sale, key).actAsync("refund", purchase, fields);
  }

  private static SaleApi withKey(SaleApi sale, String key) {
    return sale.via(sale.api().withIdempotencyKey(key));
  }

  private static Future<Answer> post(SaleApi sale, String route, String body) {
    return sale.api().send(HttpMethod.POST, sale.path() + route, body);
  }

  private static void assertEnd(SaleApi sale, String shoes, long eventsAfterCreation) {
    assertThat(sale.counts("shoe")).isEqualTo(shoes);
    assertThat(sale.read().json().getLong("seq")).isEqualTo(1 + eventsAfterCreation);
    sale.assertConsistent();
  }
}
