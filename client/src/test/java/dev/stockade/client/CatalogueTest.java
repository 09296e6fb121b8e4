package dev.stockade.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogueTest extends ServiceTest {
  @Test
  void itemsUseOthers() {
    ok(sale.create(new SaleDefinition().item("sock", 5).item("pair", 9).uses("sock", 2)));
    Sale stocked = ok(sale.changeStock(new StockChange().createItem("trio", 9, 1).uses("sock", 3)));

    assertThat(stocked.item("pair"))
        .contains(
            new Sale.Item(
                "pair",
                9,
                9,
                0,
                0,
                null,
                0,
                2,
                List.of(new Units("sock", 2)),
                null,
                false,
                false,
                false));
    Feed feed = sale.events(Feed.Position.START);
    assertThat(feed.next().sale().items())
        .flatExtracting(Event.ItemRules::uses)
        .containsExactly(new Units("sock", 2));
    assertThat(feed.next().items())
        .containsExactly(
            new Event.StockDelta("trio", 9, List.of(new Units("sock", 3)), null, false, false));
    assertThat(refusal(sale.changeStock(new StockChange().createItem("trio", 1))).code())
        .isEqualTo(Problem.ITEM_EXISTS);
    assertThatThrownBy(() -> new SaleDefinition().uses("sock", 1))
        .hasMessageContaining("Add an item");
  }

  @Test
  void itemsHaveNamesAndFlags() {
    SaleDefinition definition = new SaleDefinition().item("floor", 1).capacityOnly();
    ok(sale.create(definition.item("shoe", 5, 2).itemName("Runner").uses("floor", 1)));
    ok(sale.changeStock(new StockChange().createItem("hat", 1).itemName("Cap").itemPaused()));

    assertThat(refusal(sale.buy(new Cart().item("floor", 1))).code())
        .isEqualTo(Problem.UNKNOWN_SKU);
    Problem paused = refusal(sale.buy(new Cart().item("hat", 1)));
    assertThat(paused.code()).isEqualTo(Problem.ITEM_PAUSED);
    assertThat(paused.sku()).contains("hat");

    ok(stockade.purchase(ok(sale.buy(shoes(1).buyer("ann")))).confirm());
    SaleChange change = new SaleChange().itemName("shoe", null).itemPaused("shoe", true);
    Sale changed = ok(sale.change(change.capacityOnly("hat", true)));
    assertThat(ok(sale.get()).items())
        .extracting(Sale.Item::name, Sale.Item::paused, Sale.Item::capacityOnly, Sale.Item::soldOut)
        .containsExactlyInAnyOrder(
            tuple(null, false, true, true),
            tuple(null, true, false, true),
            tuple("Cap", true, true, false));
    assertThat(changed.soldOut()).isTrue();
    assertThat(changed.units()).isEqualTo(new Sale.UnitCounts(0, 1));
    assertThat(ok(sale.purchases(new PurchaseFilter().sku("floor"), null, 9)).items()).hasSize(1);
    assertThat(ok(sale.purchases(new PurchaseFilter().sku("hat"), null, 9)).items()).isEmpty();

    List<Event> events = new ArrayList<>();
    sale.events(Feed.Position.START).forEachRemaining(events::add);
    assertThat(events.get(1).items().get(0).name()).isEqualTo("Cap");
    // The limit was not named, so its null does not mean that it was cleared.
    assertThat(events.get(4).sale().items())
        .filteredOn(item -> item.sku().equals("shoe"))
        .flatExtracting(Event.ItemRules::named)
        .containsExactlyInAnyOrder("sku", "name", "paused");
  }

  @Test
  void changesACart() {
    ok(sale.create(new SaleDefinition().item("shoe", 1).item("boot", 1)));
    Purchase held = ok(sale.buy(shoes(1)));

    Purchase changed = ok(stockade.purchase(held).change(new CartChange().item("boot", 1)));

    assertThat(changed.items()).extracting(Purchase.Line::sku).containsExactly("boot");
    assertThat(ok(sale.history(held.id())).get(1).previousItems())
        .containsExactly(new Units("shoe", 1));
  }

  @Test
  void aPresaleLimitsEachIdentityForGood() {
    Instant past = Instant.parse("2020-01-01T00:00:00Z");
    SaleDefinition definition =
        new SaleDefinition()
            .item("shoe", 5, 1)
            .presaleOpensAt(past)
            .opensAt(Instant.parse("2999-01-01T00:00:00Z"))
            .limitCountsRefunded(true);
    Sale created = ok(sale.create(definition));
    assertThat(created.presaleOpensAt()).isEqualTo(past);
    assertThat(created.limitCountsRefunded()).isTrue();

    Purchase fan = ok(sale.buy(shoes(1).buyer("ann").presale().identity("code:FAN-1")));
    assertThat(ok(sale.history(fan.id())).get(0).presale()).isTrue();
    Cart sameCode = shoes(1).buyer("bob").presale().identity("card:b").identity("code:fan-1");
    assertThat(refusal(sale.buy(sameCode)).identity()).contains(1);
  }

  @Test
  void passesOnWarningsAndNearMatches() {
    Sale created =
        ok(sale.create(new SaleDefinition().item("shoe", 1).item("CAP", 1).item("cap", 1)));
    assertThat(created.warnings()).singleElement().asString().contains("CAP", "cap");
    assertThat(ok(sale.get()).warnings()).isEmpty();
    assertThat(refusal(sale.buy(new Cart().item("SHOE", 1))).nearMatch()).contains("shoe");

    PurchaseClient purchase = stockade.purchase(ok(sale.buy(shoes(1))));
    ok(purchase.confirm());
    assertThat(ok(purchase.refund(Refund.withoutRestocking())).warnings()).isEmpty();
    assertThat(ok(purchase.refund(Refund.restocking())).warnings()).isNotEmpty();
  }
}
