package dev.stockade.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.RedisServer;
import dev.stockade.testkit.SaleApi;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What staff look for: a purchase in any sale, its history, and who did what. */
class SearchTest {
  @AutoClose
  private static final Instance INSTANCE =
      Instance.start(
          RedisServer.shared().url(),
          "--key-prefix",
          "x" + Ids.random(),
          "--request-timeout-millis",
          "30000",
          "--admin-keys",
          "old",
          "--keys",
          "ann:admin:a,sue:support:s,web:shop:w");

  private final Api api = INSTANCE.api().withKey("old");

  @Test
  void aWholeTextIsFoundInAnySpellingOnceAndAPartIsNot() {
    SaleApi sale = api.newSale("{'items':[{'sku':'shoe','stock':9}]}");
    sale.buyShoe("Zoë Twin Jr", null).expect("201");
    Answer hold =
        sale.buy(
            "{'buyer':'Zoë Twin','reference':'Cart-88','identities':['email:Zoe@Example.com'],'items':[{'sku':'shoe'}]}");
    sale.act("confirm", hold, "'paymentReference':'CART-88'").expect("200");
    Answer paid = sale.buyShoe("bob", null);
    sale.act("confirm", paid, "'paymentReference':'Pay 7'").expect("200");
    sale.act("refund", paid, "'restock':true").expect("200");

    for (String path : List.of("/v1/purchases", sale.path() + "/purchases")) {
      for (String q :
          List.of(
              "ZOE\u0308TWIN ",
              "cart-88",
              "email: zoe@example.com",
              hold.text("id").toLowerCase(Locale.ROOT))) {
        assertThat(found(path, q, 100)).as(q).containsExactly(hold.text("id"));
      }
      assertThat(found(path, "pay7", 100)).containsExactly(paid.text("id"));
      assertThat(found(path, "cart", 100)).isEmpty();
    }
  }

  @Test
  void allSalesAreSearchedNewestFirstInPagesOfAnySize() {
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      SaleApi sale = api.newSale("{'items':[{'sku':'shoe','stock':900}]}");
      String first = sale.buyShoe("regular", null).text("id");
      Crowd.of(i == 1 ? 700 : 1, buyer -> sale.buyShoeAsync("other", null));
      expected.addAll(0, List.of(first, sale.buyShoe("Regular", null).text("id")));
    }

    for (int limit : List.of(1, 2, 5, 100)) {
      assertThat(found("/v1/purchases", "regular", limit))
          .as("in pages of %d", limit)
          .isEqualTo(expected);
    }
    api.get("/v1/purchases").expect("400 invalid-request");
    api.get("/v1/purchases?q=a&cursor=b").expect("400 invalid-request");
  }

  @Test
  void aHistoryHasOnePurchasesEventsAndNamesOnlyStaffKeys() {
    SaleApi sale = api.withKey("a").newSale("{'items':[{'sku':'shoe','stock':1}],'queue':{}}");
    SaleApi shop = sale.via(api.withKey("w"));
    Answer hold = shop.buyShoe("one", null).expect("201");
    Answer waiting = shop.buy("{'buyer':'two','wait':true,'items':[{'sku':'shoe'}]}").expect("202");
    String path = sale.path() + "/purchases/";
    api.post(path + hold.text("id") + "/extend", "{'force':true,'seconds':900}").expect("200");
    api.withKey("s")
        .post(path + hold.text("id") + "/cancel", "{'force':true,'reason':'asked'}")
        .expect("200");

    assertThat(history(path + hold.text("id")))
        .containsExactly("purchase-held null", "purchase-extended admin", "purchase-cancelled sue");
    assertThat(history(path + waiting.text("id")))
        .containsExactly("purchase-waiting null", "purchase-held null");
    assertThat(sale.events().get(0).getString("actor")).isEqualTo("ann");
    api.get(path + Ids.random() + "/events").expect("404 purchase-not-found");
  }

  @Test
  void everyKindOfWriteByANamedAdminRecordsTheName() {
    SaleApi sale = api.withKey("a").newSale("{'items':[{'sku':'shoe','stock':3}]}");
    Answer bought = sale.buyShoe("one", null).expect("201");
    sale.act("change", bought, "'items':[{'sku':'shoe','quantity':2}]").expect("200");
    sale.act("extend", bought, "'seconds':900").expect("200");
    sale.act("confirm", bought).expect("200");
    sale.act("confirm", bought, "'paymentReference':'p1'").expect("200");
    sale.act("refund", bought, "'restock':false").expect("200");
    sale.patch("{'queue':{}}").expect("200");
    Answer waiting =
        sale.buy("{'buyer':'two','wait':true,'items':[{'sku':'shoe','quantity':8}]}").expect("202");
    sale.act("change", waiting, "'items':[{'sku':'shoe','quantity':9}]").expect("200");
    sale.act("cancel", waiting).expect("200");
    sale.changeStock("{'items':[{'sku':'shoe','delta':1}]}").expect("200");

    assertThat(sale.events())
        .hasSize(13)
        .filteredOn(event -> !"ann".equals(event.getString("actor")))
        .extracting(event -> event.getString("type"))
        .containsExactly("queue-drawn");
  }

  private List<String> history(String purchase) {
    return api.get(purchase + "/events").expect("200").objects("events").stream()
        .map(event -> event.getString("type") + " " + event.getString("actor"))
        .toList();
  }

  private List<String> found(String path, String q, int limit) {
    List<String> ids = new ArrayList<>();
    for (String cursor = ""; cursor != null; ) {
      Answer page =
          api.get(path + "?limit=" + limit + "&q=" + URLEncoder.encode(q, UTF_8) + cursor)
              .expect("200");
      assertThat(page.objects("purchases")).hasSizeLessThanOrEqualTo(limit);
      page.objects("purchases").forEach(purchase -> ids.add(purchase.getString("id")));
      cursor = page.text("next") == null ? null : "&cursor=" + page.text("next");
    }
    return ids;
  }
}
