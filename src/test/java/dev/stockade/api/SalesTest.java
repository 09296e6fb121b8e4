package dev.stockade.api;

import static dev.stockade.api.Sales.time;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Changing and deleting sales, where the clock, a sale's size or Redis's keys matter. */
class SalesTest {
  private final Api api = Instance.shared(0);

  @Test
  void aSaleOpensAndClosesByTheClock() {
    SaleApi sale = Sales.ofShoes(1_000_000, "'opensAt':'" + Instant.now().plusSeconds(3_600) + "'");
    Answer early = sale.buyShoe(null, null).expect("409 sale-not-open");
    assertThat(Integer.parseInt(early.headers().get("Retry-After"))).isBetween(3_000, 3_600);

    Answer opening = sale.patch(JsonObject.of("opensAt", Instant.now().plusMillis(300).toString()));
    Wait.until("it opens", () -> sale.buyShoe("ann", "key").status() == 201);
    Answer hold = sale.buyShoe("ann", "key").expect("200");
    assertThat(time(hold.json(), "createdAt")).isAfterOrEqualTo(time(opening.json(), "opensAt"));

    Answer closing =
        sale.patch(JsonObject.of("closesAt", Instant.now().plusMillis(300).toString()));
    Wait.until("it closes", () -> sale.buyShoe(null, null).outcome().equals("409 sale-closed"));
    assertThat(sale.events("purchase-held"))
        .allMatch(event -> time(event, "at").isBefore(time(closing.json(), "closesAt")));
    sale.buyShoe("ann", "key").expect("200");
    sale.act("confirm", hold).expect("200");
  }

  @Test
  void aNewLimitCountsEarlierPurchases() {
    SaleApi sale = Sales.ofShoes(9);
    Answer first = sale.buyShoe("ann", null);
    sale.act("confirm", sale.buyShoe("ann", null)).expect("200");

    sale.patch("{'items':[{'sku':'shoe','limitPerBuyer':2}]}").expect("200");

    sale.buyShoe("ann", null).expect("409 limit-exceeded");
    sale.act("cancel", first).expect("200");
    sale.buyShoe("ann", null).expect("201");
  }

  @Test
  void aPatchThatIsRefusedChangesNothing() {
    SaleApi sale = Sales.ofShoes(9);
    List<JsonObject> before = sale.read().objects("items");

    sale.patch(
            "{'paused':true,'items':[{'sku':'shoe','limitPerBuyer':1},{'sku':'hat','limitPerBuyer':1}]}")
        .expect("422 unknown-sku");
    assertThat(
            sale.patch("{'items':[{'sku':'shoe','stock':99}]}")
                .expect("400 invalid-request")
                .text("detail"))
        .contains("items[0].stock", "stock-changes");
    assertThat(
            sale.patch("{'paused':true,'holdSeconds':1801}")
                .expect("400 invalid-request")
                .text("detail"))
        .contains("maxHoldSeconds (1800)");

    assertThat(sale.read().objects("items")).isEqualTo(before);
    assertThat(sale.read().text("state")).isEqualTo("open");
    assertThat(sale.events()).hasSize(1);
  }

  @Test
  void theLargestSaleCanBeChangedThroughoutAndCountsExactly() {
    SaleApi sale = api.newSale(Sales.items(0, 10_000, "stock", 1_000_000_000_000L));

    sale.patch(Sales.items(0, 10_000, "limitPerBuyer", 1)).expect("200");
    sale.changeStock(Sales.items(0, 10_000, "delta", -1)).expect("200");
    sale.changeStock("{'items':[{'sku':'one-more','delta':1,'create':true}]}")
        .expect("400 invalid-request");
    sale.changeStock("{'items':[{'sku':'s0','delta':2}]}").expect("400 invalid-request");
    String last = "{'buyer':'ann','items':[{'sku':'s9999'}]}";
    sale.buy(last).expect("201");
    sale.buy(last).expect("409 limit-exceeded");

    // An odd number above 2^53, which Lua's doubles could not hold.
    assertThat(Sales.totals(sale)).isEqualTo("9999999999989999/1/0");
    sale.assertConsistent();
  }

  @Test
  void actionsThatOverflowOneCallAreAllAnswered() {
    SaleApi sale = api.newSale(Sales.items(0, 4_000, "stock", 1));
    List<Answer> holds = Sales.buyFullCarts(sale, 40);

    List<Answer> answers =
        Crowd.of(40, i -> sale.actAsync(i % 4 == 0 ? "cancel" : "confirm", holds.get(i), ""));

    assertThat(Crowd.tally(answers)).isEqualTo(Map.of("200", 40L));
    assertThat(Sales.ids(answers)).isEqualTo(Sales.ids(holds));
    assertThat(Sales.totals(sale)).isEqualTo("1000/0/3000");
    sale.assertConsistent();
  }

  @Test
  void aSaleWithPurchasesIsDeletedOnlyOnceClosedAndWithoutHolds() {
    SaleApi sale = Sales.ofShoes(9);
    Answer hold = sale.buyShoe(null, null);

    assertThat(api.delete(sale.path()).expect("409 sale-in-use").text("detail"))
        .contains("not closed");
    sale.patch(Sales.CLOSE);
    assertThat(api.delete(sale.path()).expect("409 sale-in-use").text("detail")).contains("holds");
    sale.act("confirm", hold);

    api.delete(sale.path()).expect("204");
    api.delete(sale.path()).expect("404 sale-not-found");
  }

  @Test
  void deletionFreesEveryKeyEvenDuringARush() {
    SaleApi sale = Sales.ofShoes(1_000);
    SaleApi keyed = sale.via(api.withIdempotencyKey("key"));
    String delivery = "{'items':[{'sku':'shoe','delta':1}]}";
    keyed.changeStock(delivery).expect("200");
    sale.act("extend", sale.buyShoe("ann", "key"), "'seconds':900").expect("200");
    assertThat(keysOf(sale)).isPositive();

    List<Answer> answers =
        Crowd.of(
            300,
            i ->
                i == 100
                    ? api.send(HttpMethod.DELETE, sale.path() + "?force=true", null)
                    : Sales.via(sale, i).buyShoeAsync("b" + i, "k" + i));

    answers.get(100).expect("204");
    assertThat(Crowd.tally(answers).keySet()).isSubsetOf("201", "204", "404 sale-not-found");
    assertThat(new Tampering(sale.id()).remains()).containsExactly("sale settledAt");

    api.put(sale.path(), "{'items':[{'sku':'shoe','stock':1}],'limitPerBuyer':1}").expect("201");
    keyed.changeStock(delivery).expect("200");
    sale.buyShoe("ann", "key").expect("201");
    assertThat(sale.counts("shoe")).isEqualTo("1/1/0");
    sale.assertConsistent();
  }

  @Test
  void requestsForAMissingSaleLeaveNoKey() {
    SaleApi sale = api.sale("sale-" + Ids.random());

    List.of(
            sale.buyShoe("ann", "key"),
            sale.patch("{'paused':true}"),
            sale.changeStock("{'items':[{'sku':'shoe','delta':1,'create':true}]}"),
            api.get(sale.path() + "/events?waitSeconds=30"),
            api.get(sale.path() + "/purchases"),
            api.get(sale.path() + "/audit"))
        .forEach(answer -> answer.expect("404 sale-not-found"));

    assertThat(keysOf(sale)).isZero();
  }

  private static int keysOf(SaleApi sale) {
    return RedisServer.shared().call("keys", "*" + sale.id() + "*").size();
  }
}
