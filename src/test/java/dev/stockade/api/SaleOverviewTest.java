package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Ids;
import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What listings and partial reads say of a sale, and how a sale deletes itself. */
class SaleOverviewTest {
  @Test
  void aSaleWhoseItemsShareCapacityIsSoldOutInEveryKindOfRead() {
    SaleApi sale =
        Instance.shared(0)
            .newSale(
                """
                {'items':[{'sku':'floor','stock':3,'capacityOnly':true},{'sku':'poster','stock':0},
                  {'sku':'single','stock':1,'uses':[{'sku':'floor'}]},
                  {'sku':'pair','stock':9,'uses':[{'sku':'floor','quantity':2}]}]}""");
    Answer pair = sale.buy("{'items':[{'sku':'pair'}]}").expect("201");
    assertSoldOut(sale, false);
    sale.act("confirm", pair).expect("200");
    Answer single = sale.buy("{'items':[{'sku':'single'}]}").expect("201");
    assertSoldOut(sale, false);

    sale.act("confirm", single).expect("200");
    assertSoldOut(sale, true);

    sale.changeStock("{'items':[{'sku':'floor','delta':1}]}").expect("200");
    assertSoldOut(sale, true);
    sale.patch("{'items':[{'sku':'floor','capacityOnly':false}]}").expect("200");
    assertSoldOut(sale, false);
    sale.patch("{'items':[{'sku':'floor','capacityOnly':true}]}").expect("200");
    assertSoldOut(sale, true);

    sale.act("refund", pair, "'restock':true").expect("200");
    assertSoldOut(sale, false);
    sale.changeStock("{'items':[{'sku':'pair','delta':-9}]}").expect("200");
    assertSoldOut(sale, true);
  }

  @Test
  void aListingByStateGoesThroughEveryPage() {
    Api api = Instance.shared(0);
    String prefix = "zz-" + Ids.random();
    List<String> rules =
        List.of("'paused':false", "'paused':true", "'opensAt':'2999-01-01T00:00:00Z'");
    for (int i = 0; i < 9; i++) {
      api.put(
              "/v1/sales/" + prefix + i,
              "{'items':[{'sku':'shoe','stock':1}]," + rules.get(i % 3) + "}")
          .expect("201");
    }

    List<String> found = new ArrayList<>();
    for (String cursor = prefix; cursor != null; ) {
      Answer page = api.get("/v1/sales?state=paused&limit=2&cursor=" + cursor).expect("200");
      page.objects("sales").forEach(sale -> found.add(sale.getString("id")));
      cursor = page.text("next");
    }

    assertThat(found)
        .filteredOn(id -> id.startsWith(prefix))
        .containsExactly(prefix + 1, prefix + 4, prefix + 7);
    api.get("/v1/sales?state=sold").expect("400 invalid-request");
  }

  @Test
  void aSaleDeletesItselfOnlyWhenItIsDueAndNothingHoldsOrWaits() {
    SaleApi held = Sales.ofShoes(1, "'deleteAfterSeconds':0");
    Answer hold = held.buyShoe("ann", null).expect("201");
    SaleApi awaited = Sales.ofShoes(0, "'deleteAfterSeconds':0", "'queue':{}");
    awaited.buy("{'buyer':'ann','wait':true,'items':[{'sku':'shoe'}]}").expect("202");
    SaleApi notDue = Sales.ofShoes(1, "'deleteAfterSeconds':3600");
    SaleApi neverClosed = Sales.ofShoes(1, "'deleteAfterSeconds':0");
    SaleApi reprieved = Sales.ofShoes(1, "'deleteAfterSeconds':0");
    Answer reprieve = reprieved.buyShoe("ann", null).expect("201");
    SaleApi due = Sales.ofShoes(1, "'deleteAfterSeconds':1", "'holdSeconds':0");
    due.buyShoe("ann", null).expect("201");
    String close = "{'closesAt':'" + due.read().text("now") + "'}";

    Stream.of(held, awaited, notDue, reprieved, due)
        .forEach(sale -> sale.patch(close).expect("200"));
    reprieved.patch("{'deleteAfterSeconds':null}").expect("200");
    reprieved.act("confirm", reprieve).expect("200");

    awaitDeletion(due);
    Stream.of(held, awaited).forEach(SaleApi::read);
    held.act("confirm", hold).expect("200");
    awaited.patch("{'queue':{'endsAt':'2020-01-01T00:00:00Z'}}").expect("200");
    Stream.of(held, awaited).forEach(SaleOverviewTest::awaitDeletion);
    Stream.of(notDue, neverClosed, reprieved).forEach(SaleApi::read);
    assertThat(
            due.api()
                .put(due.path(), "{'items':[{'sku':'shoe','stock':1}]}")
                .expect("201")
                .text("state"))
        .as("not taken for lost data")
        .isEqualTo("open");
  }

  @Test
  void aSaleIsNoLongerSoldOutOnceAFailoverHasTakenItsLastPurchaseBack() {
    SaleApi sale =
        Instance.shared(0)
            .newSale(
                """
                {'holdSeconds':0,'items':[{'sku':'floor','stock':1,'capacityOnly':true},
                  {'sku':'poster','stock':0},{'sku':'single','stock':5,'uses':[{'sku':'floor'}]}]}
                """);
    Runnable failover = new Tampering(sale.id()).savePoint();
    sale.buy("{'items':[{'sku':'single'}]}").expect("201");
    assertSoldOut(sale, true);

    failover.run();

    assertSoldOut(sale, false);
  }

  private static void awaitDeletion(SaleApi sale) {
    Wait.until("the sale is deleted", () -> sale.api().get(sale.path()).status() == 404);
  }

  /** Asks each instance twice, since it remembers what its last whole read showed. */
  private static void assertSoldOut(SaleApi sale, boolean expected) {
    String justBefore = sale.id().substring(0, sale.id().length() - 1);
    for (int i = 0; i < 4; i++) {
      Api api = Instance.shared(i);
      assertThat(
              List.of(
                  api.get(sale.path() + "?sku=poster").json(),
                  api.get("/v1/sales?limit=1&cursor=" + justBefore).objects("sales").get(0),
                  api.get(sale.path()).json()))
          .extracting(read -> read.getBoolean("soldOut"))
          .containsOnly(expected);
    }
  }
}
