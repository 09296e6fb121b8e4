package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.Log;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import io.vertx.core.http.HttpMethod;
import io.vertx.redis.client.Response;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Items that use others, changed carts, identities and SKUs that are nearly the same. */
class CatalogueTest {
  private static final String VENUE =
      "{'items':[{'sku':'adult','stock':100,'uses':[{'sku':'floor'}]},{'sku':'child','stock':50,'uses':[{'sku':'floor'}]},{'sku':'floor','stock':100}]}";

  @Test
  void aRushOnTwoItemsGetsExactlyTheCapacityThatTheyShare() {
    SaleApi sale = Instance.shared(0).newSale(VENUE);

    List<Answer> answers =
        Crowd.of(
            1_000,
            buyer ->
                Instance.shared(buyer)
                    .send(
                        HttpMethod.POST,
                        sale.path() + "/purchases",
                        "{'items':[{'sku':'" + (buyer % 3 == 0 ? "child" : "adult") + "'}]}"));

    assertThat(Crowd.tally(answers)).isEqualTo(Map.of("201", 100L, "409 all-held", 900L));
    assertThat(sale.counts("floor")).isEqualTo("0/100/0");
    assertThat(sale.api().get(sale.path() + "?sku=adult").objects("items"))
        .singleElement()
        .satisfies(adult -> assertThat(adult.getLong("obtainable")).isZero());
    sale.assertConsistent();
  }

  @Test
  void anItemUsesOnlyOthersThatExistAndUseNone() {
    SaleApi sale = Instance.shared(0).newSale(VENUE);
    String create = "{'items':[{'sku':'%s','delta':1,'create':true,'uses':[{'sku':'%s'}]}%s]}";

    sale.changeStock(create.formatted("vip", "adult", "")).expect("400 invalid-request");
    sale.changeStock(create.formatted("vip", "vip", "")).expect("400 invalid-request");
    sale.changeStock(create.formatted("floor", "child", "")).expect("400 invalid-request");
    assertThat(
            sale.changeStock(create.formatted("vip", "Floor", ""))
                .expect("422 unknown-sku")
                .text("nearMatch"))
        .isEqualTo("floor");
    sale.changeStock("{'items':[{'sku':'child','delta':1,'createOnly':true}]}")
        .expect("409 item-exists");
    assertThat(sale.events()).hasSize(1);

    sale.changeStock(create.formatted("vip", "box", ",{'sku':'box','delta':0,'createOnly':true}"))
        .expect("200");
    assertThat(
            sale.buy("{'items':[{'sku':'vip'}]}")
                .expect("409 sold-out")
                .objects("items")
                .get(0)
                .getString("sku"))
        .isEqualTo("box");
    assertThat(
            sale.api()
                .put(sale.path() + "-2", "{'items':[{'sku':'a','stock':1,'uses':[{'sku':'b'}]}]}")
                .expect("400 invalid-request")
                .text("detail"))
        .contains("uses b");
  }

  @Test
  void aRefusedChangeKeepsTheOldCartAndTheFirstRequestStillFindsAChangedOne() {
    SaleApi sale =
        Instance.shared(0)
            .newSale(
                "{'items':[{'sku':'shoe','stock':1},{'sku':'shoe-42','stock':0},{'sku':'shoe-43','stock':1}],'limitPerBuyer':1}");
    Answer hold = sale.buyShoe("ann", "k").expect("201");

    sale.act("change", hold, "'items':[{'sku':'shoe-42'}]").expect("409 sold-out");
    assertThat(sale.counts("shoe")).isEqualTo("0/1/0");

    assertThat(
            sale.act("change", hold, "'items':[{'sku':'shoe-43'}]").expect("200").text("expiresAt"))
        .isEqualTo(hold.text("expiresAt"));
    assertThat(sale.buyShoe("ann", "k").expect("200").objects("items").get(0).getString("sku"))
        .isEqualTo("shoe-43");
    sale.via(sale.api().withIdempotencyKey("k"))
        .buy("{'buyer':'ann','items':[{'sku':'shoe-43'}]}")
        .expect("422 idempotency-key-reused");
    assertThat(sale.counts("shoe")).isEqualTo("1/0/0");
    sale.assertConsistent();
  }

  @Test
  void anIdentityIsLimitedInAnySpellingAndItsTextIsKeptNowhere() {
    SaleApi sale = Sales.ofShoes(9, "'limitPerBuyer':1");
    String purchase = "{'buyer':'%s','identities':[%s],'items':[{'sku':'shoe'}]}";
    try (Log log = new Log()) {
      sale.buy(
              purchase.formatted(
                  "one", "'email:Ann@Example.com','name:Straße','email:ann@example.com'"))
          .expect("201");

      for (String same :
          List.of(
              "email: ann@example.com",
              "email:\\tann@example.com\\r\\n",
              "ＥＭＡＩＬ:ann@example.com\u00a0",
              "NAME:STRASSE")) {
        Answer refused =
            sale.buy(purchase.formatted("two", "'card:2','" + same + "'"))
                .expect("409 limit-exceeded");
        assertThat(refused.json().getLong("identity")).as(same).isEqualTo(1);
      }
      sale.buy(purchase.formatted("two", "' '")).expect("400 invalid-request");
      sale.buy(purchase.formatted("two", "'a','b','c','d','e','f'")).expect("400 invalid-request");

      Tampering keys = new Tampering(sale.id());
      Stream<Response> stored =
          Stream.of(
              RedisServer.shared().call("hgetall", keys.key("owners")),
              RedisServer.shared().call("hgetall", keys.key("records")),
              RedisServer.shared().call("xrange", keys.key("events"), "-", "+"));
      String everything =
          stored.flatMap(Response::stream).map(Response::toString).collect(Collectors.joining())
              + sale.events()
              + log.text();
      assertThat(everything).contains("shoe").doesNotContainIgnoringCase("ann@example");
    }
  }

  @Test
  void skusThatAreNearlyTheSameAreNamed() {
    SaleApi sale = Instance.shared(0).sale("sale-" + Ids.random());

    Answer created =
        sale.api()
            .put(
                sale.path(),
                "{'items':[{'sku':'CAP-1','stock':1},{'sku':'cap-1 ','stock':1},{'sku':'hat','stock':1}]}")
            .expect("201");

    assertThat(created.json().getJsonArray("warnings"))
        .singleElement()
        .asString()
        .contains("\"CAP-1\"", "\"cap-1 \"");
    assertThat(sale.buy("{'items':[{'sku':'Sock'}]}").expect("422 unknown-sku").text("nearMatch"))
        .isNull();
    Answer added =
        sale.changeStock(
            "{'items':[{'sku':'HAT','delta':1,'create':true},{'sku':'sock','delta':1,'create':true}]}");
    assertThat(added.json().getJsonArray("warnings"))
        .singleElement()
        .asString()
        .contains("\"HAT\"", "\"hat\"");
    assertThat(sale.buy("{'items':[{'sku':'Sock'}]}").expect("422 unknown-sku").text("detail"))
        .contains("\"sock\"");
  }
}
