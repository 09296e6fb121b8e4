package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Wait;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A cart that is changed or revived gains nothing that a new purchase would be refused. */
class CartChangeTest {
  private static final String WITH_ONE_CARD =
      "{'buyer':'%s','identities':['card:1','CARD:1'],'items':[{'sku':'shoe'}]}";
  private static final String TWO_SHOES = "'items':[{'sku':'shoe','quantity':2}]";

  @Test
  void aShutSaleIsNamedBeforeAnUnknownItemAsInAPurchase() {
    SaleApi sale = Sales.ofShoes(1);
    Answer hold = sale.buy("{'items':[{'sku':'shoe'}]}").expect("201");
    String unknown = "'items':[{'sku':'hat'}]";
    sale.act("change", hold, unknown).expect("422 unknown-sku");

    sale.patch(Sales.CLOSE).expect("200");

    sale.buy("{" + unknown + "}").expect("409 sale-closed");
    sale.act("change", hold, unknown).expect("409 sale-closed");
  }

  @Test
  void aHeldCartGrowsOnlyWithinItsIdentitiesLimits() {
    SaleApi sale = Sales.ofShoes(9, "'limitPerBuyer':2");
    Answer ann = sale.buy(WITH_ONE_CARD.formatted("ann")).expect("201");
    Answer bob = sale.buy(WITH_ONE_CARD.formatted("bob")).expect("201");

    Answer refused = sale.act("change", ann, TWO_SHOES).expect("409 limit-exceeded");
    assertThat(refused.json().getLong("identity")).isZero();

    sale.act("cancel", bob).expect("200");
    sale.act("change", ann, TWO_SHOES).expect("200");
    sale.buy(WITH_ONE_CARD.formatted("bob")).expect("409 limit-exceeded");
  }

  @Test
  void aLatePaymentFindsItsIdentitysAllowanceTaken() {
    SaleApi sale = Sales.ofShoes(9, "'limitPerBuyer':1,'holdSeconds':1");
    Answer late = sale.buy(WITH_ONE_CARD.formatted("ann")).expect("201");
    Wait.until("the hold expires", () -> sale.read(late).text("status").equals("expired"));
    sale.patch("{'holdSeconds':0}").expect("200");
    sale.buy(WITH_ONE_CARD.formatted("bob")).expect("201");

    sale.act("confirm", late, "'reacquire':true").expect("409 limit-exceeded");
  }

  @Test
  void beforeTheOpeningOnlyAPurchaseOfThePresaleGrows() {
    SaleApi sale = Sales.ofShoes(9, "'holdSeconds':600");
    Answer ordinary = sale.buyShoe("ann", null).expect("201");
    sale.patch("{'presaleOpensAt':'2020-01-01T00:00:00Z','opensAt':'2099-01-01T00:00:00Z'}")
        .expect("200");
    Answer fan = sale.buy("{'presale':true,'items':[{'sku':'shoe'}]}").expect("201");

    sale.act("change", ordinary, TWO_SHOES).expect("409 sale-not-open");
    sale.act("change", fan, TWO_SHOES).expect("200");
  }

  @Test
  void aWaitingCartThatGrowsGoesToTheBack() {
    SaleApi sale = Sales.ofShoes(0, "'queue':{}");
    String join = "{'buyer':'%s','wait':true,'items':[{'sku':'shoe'}]}";
    Answer ann = sale.buy(join.formatted("ann")).expect("202");
    sale.buy(join.formatted("bob")).expect("202");

    Answer grown = sale.act("change", ann, TWO_SHOES).expect("200");

    assertThat(grown.json().getJsonObject("place").getLong("ahead")).isOne();
  }

  @Test
  void aCartShrinksButDoesNotGrowOnceItsItemIsOnlyForOthersToUse() {
    SaleApi sale = Sales.ofShoes(3, "'queue':{}");
    String order = "{'buyer':'%s','wait':true,'items':[{'sku':'shoe','quantity':%d}]}";
    Answer hold = sale.buy(order.formatted("ann", 3)).expect("201");
    Answer waiting = sale.buy(order.formatted("bob", 3)).expect("202");
    sale.patch("{'items':[{'sku':'shoe','capacityOnly':true}]}").expect("200");

    for (Answer purchase : List.of(hold, waiting)) {
      sale.act("change", purchase, TWO_SHOES).expect("200");
      sale.act("change", purchase, "'items':[{'sku':'shoe','quantity':3}]")
          .expect("422 unknown-sku");
    }

    assertThat(sale.counts("shoe")).isEqualTo("1/2/0");
  }

  @Test
  void theFirstRequestFindsItsPurchaseAfterSeveralChanges() {
    SaleApi sale = Instance.shared(0).newSale("{'items':[{'sku':'shoe','stock':9}]}");
    Answer hold = sale.buyShoe("ann", "k").expect("201");
    sale.act("change", hold, TWO_SHOES).expect("200");
    sale.act("change", hold, "'items':[{'sku':'shoe','quantity':3}]").expect("200");

    assertThat(sale.buyShoe("ann", "k").expect("200").text("id")).isEqualTo(hold.text("id"));
    assertThat(sale.counts("shoe")).isEqualTo("6/3/0");
  }
}
