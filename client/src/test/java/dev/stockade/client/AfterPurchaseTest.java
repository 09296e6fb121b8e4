package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class AfterPurchaseTest extends ServiceTest {
  @Test
  void aCardCountsFromWhenItIsKnown() {
    ok(sale.create(new SaleDefinition().item("shoe", 5, 1)));
    List<String> card = List.of("card:1");
    ok(stockade.purchase(ok(sale.buy(shoes(1).buyer("ann")))).confirm("pay-1", card));
    PurchaseClient bob = stockade.purchase(ok(sale.buy(shoes(1).buyer("bob"))));

    assertThat(refusal(bob.extend(Duration.ofMinutes(1), card)).identity()).contains(0);
    assertThat(refusal(bob.confirmOrReacquire("pay-2", card)).identity()).contains(0);
  }

  @Test
  void anExchangeThatIsSentAgainHappensOnce() {
    ok(sale.create(new SaleDefinition().item("shoe", 1).item("boot", 1)));
    Purchase bought = ok(sale.buy(shoes(1).buyer("ann")));
    PurchaseClient purchase = stockade.purchase(ok(sale.lookupById("ann", bought.id())));
    ok(purchase.confirm());

    Call<Purchase> exchange = purchase.exchange(new Exchange().item("boot", 1).reason("too small"));
    ok(exchange);

    assertThat(ok(exchange).items()).extracting(Purchase.Line::sku).containsExactly("boot");
    assertThat(ok(sale.history(bought.id())))
        .filteredOn(event -> event.type().equals("purchase-exchanged"))
        .singleElement()
        .extracting(Event::previousItems, Event::reason)
        .containsExactly(List.of(new Units("shoe", 1)), "too small");
    assertThat(refusal(sale.lookupById("bob", bought.id())).status()).isEqualTo(404);
  }

  @Test
  void aPaymentDoesNotGoBackBecauseItsPurchaseWasErased() {
    stockShoes(2);
    Purchase bought = ok(sale.buy(shoes(1).buyer("ann")));
    PurchaseClient purchase = stockade.purchase(bought);
    Purchase paid = ok(purchase.confirmOrReacquire("pay-1"));
    assertThat(paid.mustGiveBack("pay-1")).isFalse();
    assertThat(paid.mustGiveBack("pay-2")).isTrue();

    assertThat(ok(purchase.erase()).erased()).isTrue();

    assertThat(ok(purchase.confirmOrReacquire("pay-1")).mustGiveBack("pay-1")).isFalse();
    assertThat(ok(sale.history(bought.id())))
        .hasSize(3)
        .allMatch(event -> event.purchase().erased());
    assertThat(refusal(purchase.exchange(new Exchange().item("shoe", 2))).code())
        .isEqualTo(Problem.PURCHASE_ERASED);

    PurchaseClient left = stockade.purchase(ok(sale.buy(shoes(1))));
    assertThat(ok(left.cancel()).cause()).isEqualTo(Purchase.Cause.SHOP);
    assertThat(ok(left.erase()).mustGiveBack("pay-3")).isTrue();
  }
}
