package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class StaffTest extends ServiceTest {
  private final Stockade support = client(URL).key(SUPPORT_KEY).build();

  @Test
  void knowsWhoseKeyItHas() {
    assertThat(ok(support.me())).isEqualTo(new Me("ann", Me.Role.SUPPORT, List.of()));
  }

  @Test
  void findsAPurchaseRefundsItAndLeavesAName() {
    stockShoes(1);
    Purchase bought = ok(sale.buy(shoes(1).reference("order " + name)));
    ok(stockade.purchase(bought).confirm());
    ok(stockade.purchase(bought).confirm("pay-1"));
    String typed = "ORDER " + name.toUpperCase(Locale.ROOT);

    assertThat(searchAllSales(typed)).extracting(Purchase::id).containsExactly(bought.id());
    assertThat(ok(sale.purchases(new PurchaseFilter().matching(typed), null, 9)).items())
        .hasSize(1);
    ok(support.sale(name).forcePurchase(bought.id()).refund(Refund.restocking().refundedBefore(0)));

    assertThat(ok(support.sale(name).history(bought.id())))
        .extracting(Event::type, event -> event.purchase().paymentReference(), Event::actor)
        .containsExactly(
            tuple("purchase-held", null, "admin"),
            tuple("purchase-confirmed", null, "admin"),
            tuple("purchase-payment-recorded", "pay-1", "admin"),
            tuple("purchase-refunded", "pay-1", "ann"));
  }

  @Test
  void aListingNamesTheSalesThatItLeavesOut() {
    proxy.next(FaultyProxy.rewrite(body -> "{\"unreadable\":[\"newer\"]," + body.substring(1)));

    assertThat(ok(client(proxy.url()).build().sales(null, 1)).unreadable())
        .containsExactly("newer");
    assertThat(ok(stockade.sales(null, 1)).unreadable()).isEmpty();
  }

  private List<Purchase> searchAllSales(String text) {
    List<Purchase> found = new ArrayList<>();
    String cursor = null;
    do {
      Page<Purchase> page = ok(support.search(text, cursor, 10));
      found.addAll(page.items());
      cursor = page.next();
    } while (cursor != null);
    return found;
  }
}
