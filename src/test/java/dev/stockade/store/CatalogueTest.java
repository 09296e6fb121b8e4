package dev.stockade.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.Cart;
import dev.stockade.inventory.ItemTraits;
import dev.stockade.inventory.SaleDefinition;
import dev.stockade.store.format.Catalogue;
import java.util.List;
import org.junit.jupiter.api.Test;

/** An instance bounds the catalogues that it keeps by their footprints. */
class CatalogueTest {
  @Test
  void aFootprintCoversTheTextWhetherTheCatalogueWasDefinedOrRead() {
    String floor = "f".repeat(255);
    Catalogue defined =
        Catalogue.of(
            List.of(
                new SaleDefinition.Item(floor, 1, null),
                new SaleDefinition.Item(
                    "t".repeat(255),
                    1,
                    null,
                    new Cart(List.of(new Cart.Line(floor, 1))),
                    new ItemTraits("n".repeat(200), false, false))));
    Catalogue read = Catalogue.decode(defined.encode(defined.entries()));

    assertThat(defined.footprint()).isGreaterThan(3 * 255 + 200).isEqualTo(read.footprint());
  }
}
