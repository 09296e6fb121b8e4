package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import dev.stockade.testkit.Api;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import dev.stockade.testkit.Tampering;
import dev.stockade.testkit.Wait;
import org.junit.jupiter.api.Test;

/** One sale from its creation to its deletion. */
class SaleLifeTest {
  @Test
  void aWholeSale() {
    Api api = Instance.shared(0);
    SaleApi sale =
        api.newSale(
            "{'items':[{'sku':'shoe','stock':5},{'sku':'hat','stock':2}],'limitPerBuyer':4}");

    Answer ann =
        sale.buy("{'buyer':'ann','items':[{'sku':'shoe','quantity':2},{'sku':'hat'}]}")
            .expect("201");
    Answer bob = sale.buyShoe("bob", "k").expect("201");
    sale.act("extend", ann, "'seconds':900").expect("200");
    sale.act("confirm", ann, "'paymentReference':'pay-1'").expect("200");
    sale.act("cancel", bob, "'reason':'changed mind'").expect("200");
    sale.via(api.withIdempotencyKey("r"))
        .act("refund", ann, "'restock':false,'items':[{'sku':'shoe'}]")
        .expect("200");
    sale.changeStock("{'items':[{'sku':'sock','delta':7,'create':true}]}").expect("200");
    sale.patch("{'holdSeconds':1}").expect("200");
    sale.buyShoe("cyd", null).expect("201");
    Wait.until("the hold expires", () -> sale.counts("shoe").equals("3/0/1"));

    assertThat(sale.events().stream().map(event -> event.getString("type")))
        .containsExactly(
            "sale-created",
            "purchase-held",
            "purchase-held",
            "purchase-extended",
            "purchase-confirmed",
            "purchase-cancelled",
            "purchase-refunded",
            "stock-changed",
            "sale-changed",
            "purchase-held",
            "purchase-expired");
    assertThat(
            api.get(sale.path() + "/purchases").objects("purchases").stream()
                .map(purchase -> purchase.getString("status")))
        .containsExactly("confirmed", "cancelled", "expired");
    assertThat(api.get(sale.path() + "/purchases?paymentReference=pay-1").objects("purchases"))
        .containsExactly(sale.read(ann).json());
    sale.assertConsistent();

    api.delete(sale.path()).expect("409 sale-in-use");
    sale.patch("{'closesAt':'2020-01-01T00:00:00Z'}").expect("200");
    api.delete(sale.path()).expect("204");
    assertThat(new Tampering(sale.id()).remains()).containsExactly("sale settledAt");
  }
}
