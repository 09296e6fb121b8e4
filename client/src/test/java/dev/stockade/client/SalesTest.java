package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SalesTest extends ServiceTest {
  @Test
  void administersASale() {
    Instant opens = Instant.parse("2999-01-01T02:00:00Z");
    SaleDefinition definition =
        new SaleDefinition()
            .item("shoe", 5, 2)
            .item("靴 & 袜+", 1_000_000_000_000L)
            .limitPerBuyer(3)
            .opensAt(opens)
            .hold(Duration.ofMinutes(1))
            .maxHold(Duration.ofMinutes(2));

    Sale created = ok(sale.create(definition));
    assertThat(created.state()).isEqualTo(Sale.State.SCHEDULED);
    assertThat(created.maxHoldSeconds()).isEqualTo(120);
    assertThat(created.item("shoe")).contains(plainItem("shoe", 5, 5, 0, 0, 2L));
    assertThat(ok(sale.get("靴 & 袜+")).items())
        .extracting(Sale.Item::stock)
        .containsExactly(1_000_000_000_000L);
    Problem early = refusal(sale.buy(shoes(1).buyer("b")));
    assertThat(early.opensAt()).contains(opens);
    assertThat(early.retryAfter()).isPresent();
    assertThat(refusal(sale.create(new SaleDefinition().item("hat", 1))).code())
        .isEqualTo(Problem.SALE_EXISTS);

    Sale changed = ok(sale.change(new SaleChange().opensAt(null).itemLimit("shoe", null)));
    assertThat(changed.state()).isEqualTo(Sale.State.OPEN);
    assertThat(changed.limitPerBuyer()).isEqualTo(3);
    Sale restocked =
        ok(
            sale.changeStock(
                new StockChange().item("shoe", -1).newItem("hat", 7, 1).reason("count")));
    assertThat(restocked.items())
        .contains(plainItem("shoe", 4, 4, 0, 0, null), plainItem("hat", 7, 7, 0, 0, 1L));
    assertThat(ok(stockade.sales(null, 1000)).items())
        .filteredOn(listed -> listed.id().equals(name))
        .extracting(listed -> listed.totals().items())
        .containsExactly(3);

    ok(sale.buy(shoes(1).buyer("b")));
    assertThat(refusal(sale.delete()).code()).isEqualTo(Problem.SALE_IN_USE);
    ok(sale.forceDelete());
    assertThat(refusal(sale.get()).code()).isEqualTo(Problem.SALE_NOT_FOUND);
  }

  @Test
  void takesAPurchaseFromHoldToRefund() {
    stockShoes(5);
    Purchase held = ok(sale.buy(shoes(3).buyer("b").reference("cart 8").idempotencyKey("order 8")));
    assertThat(held.items()).containsExactly(new Purchase.Line("shoe", 3, 0, 0, 2L));
    assertThat(held.toString()).doesNotContain(held.token());
    assertThat(ok(sale.lookup("b", "order 8")).token()).isEqualTo(held.token());
    assertThat(refusal(sale.purchase(held.id(), "wrong").confirm()).code())
        .isEqualTo(Problem.WRONG_TOKEN);

    PurchaseClient purchase = stockade.purchase(held);
    assertThat(ok(purchase.extend(Duration.ofMinutes(20))).expiresAt()).isAfter(held.expiresAt());
    assertThat(ok(purchase.confirmOrReacquire("pay-1")).status())
        .isEqualTo(Purchase.Status.CONFIRMED);
    assertThat(refusal(purchase.confirm("pay-2")).code()).isEqualTo(Problem.PURCHASE_CONFIRMED);
    ok(purchase.refund(Refund.withoutRestocking().item("shoe", 1).reason("torn")));
    ok(sale.forcePurchase(held.id()).refund(Refund.restocking()));

    assertThat(ok(sale.getPurchase(held.id())).status()).isEqualTo(Purchase.Status.REFUNDED);
    assertThat(shoe()).isEqualTo(plainItem("shoe", 4, 4, 0, 0, null));
    assertThat(ok(sale.audit()).consistent()).isTrue();
  }

  @Test
  void refusalsCarryTheirDetails() {
    ok(sale.create(new SaleDefinition().item("shoe", 2, 2)));
    Call<Purchase> buy = sale.buy(shoes(2).buyer("a"));
    Purchase held = ok(buy);

    Problem overLimit = refusal(sale.buy(shoes(1).buyer("a")));
    assertThat(overLimit.limit()).contains(2L);
    assertThat(overLimit.sku()).contains("shoe");
    assertThat(refusal(sale.buy(shoes(1).buyer("b"))).items())
        .containsExactly(new Problem.Shortfall("shoe", 1, 0, 2));
    ok(stockade.purchase(held).cancel("changed my mind"));
    assertThat(refusal(buy).purchase().map(Purchase::status)).contains(Purchase.Status.CANCELLED);
  }

  @Test
  void aCrowdBuysWithoutThreadsAndIsListedInPages() {
    stockShoes(10);
    List<CompletableFuture<Outcome<Purchase>>> crowd =
        IntStream.range(0, 30).mapToObj(i -> sale.buy(shoes(1)).sendAsync()).toList();
    assertThat(crowd.stream().map(CompletableFuture::join))
        .filteredOn(Outcome.Refused.class::isInstance)
        .hasSize(20);

    PurchaseFilter held = new PurchaseFilter().status(Purchase.Status.HELD);
    Page<Purchase> first = ok(sale.purchases(held, null, 7));
    assertThat(first.items()).hasSize(7);
    assertThat(ok(sale.purchases(held, first.next(), 7)).items()).hasSize(3);
    assertThat(ok(sale.purchases(new PurchaseFilter().buyer("nobody"), null, 7)).items()).isEmpty();
  }

  @Test
  void mistakesAreExceptionsThatNameTheCause() {
    SaleDefinition negative = new SaleDefinition().item("shoe", -1);
    assertThatThrownBy(() -> ok(sale.create(negative)))
        .isInstanceOf(StockadeException.class)
        .hasMessageContaining("stock");
    assertThatThrownBy(() -> sale.create(negative).sendAsync().join())
        .hasCauseInstanceOf(StockadeException.class);
    assertThatThrownBy(() -> Stockade.at(URL).sale(name).get().send())
        .hasMessageContaining("unauthorized");
    assertThatThrownBy(() -> client(URL).key(SHOP_KEY).build().sale(name).audit().send())
        .hasMessageContaining("forbidden");

    assertThatThrownBy(() -> Stockade.at("localhost:8080"))
        .hasMessageContaining("http://host:8080");
    assertThatThrownBy(() -> client(URL).key("secret\n")).hasMessageNotContaining("secret");
    assertThatThrownBy(() -> sale.buy(shoes(1).idempotencyKey("注文"))).hasMessageContaining("ASCII");
    assertThatThrownBy(() -> new SaleChange().hold(Duration.ofMillis(500)))
        .hasMessageContaining("whole seconds");
  }

  @Test
  void toleratesWhatANewerServiceAdds() {
    stockShoes(1);
    SaleClient newer = client(proxy.url()).build().sale(name);
    proxy.next(
        FaultyProxy.rewrite(
            body -> body.replace("\"held\"", "\"parked\"").replace("{", "{\"new\":[{}],")),
        FaultyProxy.answer(409, "{\"code\":\"queue-first\",\"items\":7,\"limit\":{}}"));

    assertThat(ok(newer.buy(shoes(1))).status()).isEqualTo(Purchase.Status.UNKNOWN);
    assertThat(refusal(newer.buy(shoes(1))).code()).isEqualTo("queue-first");
  }
}
