package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Listings that take several pages, or several calls to Redis for one page. */
class ListingTest {
  @Test
  void pagesOfAnySizeShowEachPurchaseOnceInTheOrderOfCreation() {
    SaleApi sale = Sales.ofShoes(600);
    List<Answer> purchases = Sales.buyShoes(sale, 600);
    Crowd.of(
        200,
        i -> sale.actAsync("confirm", purchases.get(3 * i), "'paymentReference':'pay-" + i + "'"));
    List<String> created =
        sale.events("purchase-held").stream()
            .map(event -> event.getJsonObject("purchase").getString("id"))
            .toList();

    for (int limit : List.of(37, 250, 600, 1_000)) {
      assertThat(purchases(sale, "limit=" + limit)).isEqualTo(created);
    }
    assertThat(sale.api().get(sale.path() + "/purchases").objects("purchases")).hasSize(100);
    assertThat(purchases(sale, "status=confirmed&limit=30")).hasSize(200).doesNotHaveDuplicates();
    assertThat(purchases(sale, "buyer=b59")).containsExactly(purchases.get(59).text("id"));
    assertThat(purchases(sale, "paymentReference=pay-19"))
        .containsExactly(purchases.get(57).text("id"));
    assertThat(purchases(sale, "paymentReference=pay-19&status=held")).isEmpty();
  }

  @Test
  void aCursorSurvivesChangesButNotTheSale() {
    SaleApi sale = Sales.ofShoes(9);
    Answer first = sale.buyShoe(null, null);
    Answer second = sale.buyShoe(null, null);
    String list = sale.path() + "/purchases?status=held";
    String rest = list + "&cursor=" + sale.api().get(list + "&limit=1").text("next");

    sale.act("cancel", first);
    Answer third = sale.buyShoe(null, null);
    assertThat(ids(Instance.shared(1).get(rest).objects("purchases")))
        .isEqualTo(Sales.ids(List.of(second, third)));

    sale.api().delete(sale.path() + "?force=true").expect("204");
    sale.api().put(sale.path(), "{'items':[{'sku':'shoe','stock':1}]}").expect("201");
    sale.api().get(rest).expect("409 sale-replaced");
    sale.api().get(list + "&cursor=nonsense").expect("400 invalid-request");
  }

  @Test
  void overdueHoldsAreListedAsExpiredBeforeAnySweep() {
    SaleApi sale = Instance.shared(0).newSale(Sales.items(0, 1_200, "stock", 1));
    List<String> holds = Sales.ids(Sales.buyFullCarts(sale, 12));
    new Tampering(sale.id()).makeOverdue(holds.subList(1, 12));

    assertThat(purchases(sale, "status=expired"))
        .containsExactlyInAnyOrderElementsOf(holds.subList(1, 12));

    assertThat(purchases(sale, "status=held")).containsExactly(holds.get(0));
    assertThat(Sales.totals(sale)).isEqualTo("1100/100/0");
    sale.assertConsistent();
  }

  @Test
  void salesAreListedByIdWithTotalsAndOnlyUnderTheirOwnPrefix() {
    Sales.ofShoes(1);
    String[] flags = {"--key-prefix", "x" + Ids.random(), "--request-timeout-millis", "30000"};
    try (Instance instance = Instance.start(RedisServer.shared().url(), flags)) {
      Api api = instance.api();
      assertThat(all(api, "/v1/sales?limit=2", "sales")).isEmpty();
      for (String id : List.of("d", "b", "e", "a", "c")) {
        api.put("/v1/sales/" + id, Sales.items(0, 2, "stock", 3)).expect("201");
      }
      api.delete("/v1/sales/b").expect("204");
      api.sale("a").buy("{'items':[{'sku':'s1'}]}").expect("201");

      List<JsonObject> sales = all(api, "/v1/sales?limit=2", "sales");

      assertThat(ids(sales)).containsExactly("a", "c", "d", "e");
      assertThat(sales.get(0).getJsonObject("totals"))
          .isEqualTo(JsonObject.of("items", 2, "stock", 6, "available", 5, "held", 1, "sold", 0));
    }
  }

  private static List<String> purchases(SaleApi sale, String query) {
    return ids(all(sale.api(), sale.path() + "/purchases?" + query, "purchases"));
  }

  private static List<JsonObject> all(Api api, String uri, String member) {
    List<JsonObject> entries = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      Answer page = api.get(uri + cursor).expect("200");
      entries.addAll(page.objects(member));
      cursor = page.text("next") == null ? null : "&cursor=" + page.text("next");
    }
    return entries;
  }

  private static List<String> ids(List<JsonObject> entries) {
    return entries.stream().map(entry -> entry.getString("id")).toList();
  }
}
