package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Crowd;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a shop's payment code meets when answers are lost, late or doubled. */
class PaymentsTest {
  @Test
  void theFirstPaymentReferenceIsKeptEvenIfItComesLate() {
    SaleApi sale = Sales.ofShoes(1);
    Answer hold = sale.buyShoe("ann", null);
    String confirmedAt = sale.act("confirm", hold).expect("200").text("confirmedAt");

    Answer paid = sale.act("confirm", hold, "'paymentReference':'p1'").expect("200");
    sale.act("confirm", hold, "'paymentReference':'p1'").expect("200");
    sale.act("confirm", hold, "'paymentReference':'p2'").expect("409 purchase-confirmed");

    assertThat(paid.text("paymentReference")).isEqualTo("p1");
    assertThat(paid.text("confirmedAt")).isEqualTo(confirmedAt);
    assertThat(sale.events())
        .extracting(event -> event.getString("type"))
        .containsExactly(
            "sale-created", "purchase-held", "purchase-confirmed", "purchase-payment-recorded");
    assertThat(sale.api().get(sale.path() + "/purchases?paymentReference=p1").objects("purchases"))
        .hasSize(1);
    sale.assertConsistent();
  }

  @Test
  void aSecondRefundSaysThatItRestockedNothing() {
    SaleApi sale = Sales.ofShoes(1, "'holdSeconds':0");
    Answer paid = sale.buyShoe("ann", null);
    sale.act("refund", paid, "'restock':false").expect("200");

    assertThat(
            sale.act("refund", paid, "'restock':false")
                .expect("200")
                .json()
                .containsKey("warnings"))
        .isFalse();
    assertThat(
            sale.act("refund", paid, "'restock':true")
                .expect("200")
                .json()
                .getJsonArray("warnings"))
        .singleElement()
        .asString()
        .contains("nothing was restocked", "stock-changes");
    assertThat(sale.counts("shoe")).isEqualTo("0/0/0");
  }

  @Test
  void aHoldThatHasRunOutDoesNotCountAgainstItsBuyerEvenBehindManyOthers() {
    SaleApi sale = Sales.ofShoes(1_200, "'limitPerBuyer':1");
    List<Answer> holds = Crowd.of(1_200, buyer -> sale.buyShoeAsync("buyer-" + buyer, null));
    Tampering tampering = new Tampering(sale.id());
    tampering.makeOverdue(Sales.ids(holds));
    tampering.announce(Sales.ids(holds));

    sale.buyShoe("buyer-1199", null).expect("201");

    sale.buyShoe("buyer-1199", null).expect("409 limit-exceeded");
    Wait.until("the others are swept", () -> sale.counts("shoe").equals("1199/1/0"));
    sale.assertConsistent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'limitPerBuyer':1}]             | 'buyer':'ann'                     | 'buyer':'ann'
          'limitPerBuyer':1}],'queue':{}  | 'buyer':'ann','wait':true         | 'buyer':'ann','wait':true
          'limitPerBuyer':1}]             | 'buyer':'ann','identities':['x']  | 'buyer':'bob','identities':['x']
          """)
  void norDoesItCountAgainstAnyOtherKindOfLimit(String rules, String first, String second) {
    SaleApi sale = Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':1," + rules + "}");
    runOut(sale, sale.buy("{'items':[{'sku':'shoe'}]," + first + "}").expect("201"));

    sale.buy("{'items':[{'sku':'shoe'}]," + second + "}").expect("201");

    sale.assertConsistent();
  }

  @Test
  void norAgainstALatePaymentOrAGrowingCart() {
    SaleApi sale = Sales.ofShoes(9, "'limitPerBuyer':2");
    Answer paidLate = sale.buyShoe("ann", null);
    runOut(sale, paidLate);
    runOut(sale, sale.buy("{'buyer':'ann','items':[{'sku':'shoe','quantity':2}]}").expect("201"));
    sale.act("confirm", paidLate, "'reacquire':true").expect("200");

    Answer growing = sale.buyShoe("bob", null);
    runOut(sale, sale.buyShoe("bob", null).expect("201"));
    sale.act("change", growing, "'items':[{'sku':'shoe','quantity':2}]").expect("200");

    sale.assertConsistent();
  }

  @Test
  void allHeldHintsAtTheNextDeadline() {
    SaleApi sale = Sales.ofShoes(1, "'holdSeconds':900");
    sale.buyShoe("ann", null).expect("201");

    Answer refused = sale.buyShoe("bob", null).expect("409 all-held");

    assertThat(Long.parseLong(refused.headers().get("Retry-After"))).isBetween(800L, 900L);
  }

  @Test
  void aKeyedChangeOfASaleOrADeadlineAppliesOnce() {
    SaleApi sale = Sales.ofShoes(1);
    SaleApi keyed = sale.via(sale.api().withIdempotencyKey("k"));
    Answer hold = sale.buyShoe("ann", null);
    String deadline = keyed.act("extend", hold, "'seconds':900").expect("200").text("expiresAt");
    sale.patch("{'paused':true}").expect("200");
    keyed.patch("{'paused':true}").expect("200");
    sale.patch("{'paused':false}").expect("200");

    assertThat(keyed.patch("{'paused':true}").expect("200").text("state")).isEqualTo("open");
    assertThat(keyed.act("extend", hold, "'seconds':900").expect("200").text("expiresAt"))
        .isEqualTo(deadline);
    assertThat(keyed.act("extend", hold, "'seconds':1000").expect("200").text("expiresAt"))
        .isGreaterThan(deadline);
  }

  @Test
  void aDeletionThatNamesItsSaleSparesTheSuccessor() {
    SaleApi sale = Sales.ofShoes(1);
    String deletion = sale.path() + "?saleCreatedAt=" + sale.read().text("createdAt");
    sale.api().delete(deletion).expect("204");
    sale.api().put(sale.path(), "{'items':[{'sku':'shoe','stock':2}]}").expect("201");

    sale.api().delete(deletion).expect("409 sale-replaced");

    assertThat(sale.counts("shoe")).isEqualTo("2/0/0");
  }

  private static void runOut(SaleApi sale, Answer hold) {
    Tampering tampering = new Tampering(sale.id());
    tampering.makeOverdue(List.of(hold.text("id")));
    tampering.announce(List.of(hold.text("id")));
  }
}
