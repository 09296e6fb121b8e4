package dev.stockade.inventory;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a sale is created from. Its SKUs are distinct. */
public record SaleDefinition(Rules rules, List<Item> items) {
  /** A unit of it also takes the units of {@code uses}. */
  public record Item(
      String sku, long stock, @Nullable Long limitPerBuyer, Cart uses, ItemTraits traits) {
    public Item(String sku, long stock, @Nullable Long limitPerBuyer) {
      this(sku, stock, limitPerBuyer, Cart.EMPTY);
    }

    public Item(String sku, long stock, @Nullable Long limitPerBuyer, Cart uses) {
      this(sku, stock, limitPerBuyer, uses, ItemTraits.NONE);
    }
  }

  public SaleDefinition {
    rules.check();
    Map<String, Item> bySku = new HashMap<>();
    items.forEach(item -> bySku.put(item.sku(), item));
    for (Item item : items) {
      item.uses().lines().forEach(use -> checkUse(item, use.sku(), bySku));
    }
  }

  /** The items before anything is sold. */
  public List<Sale.Item> untouchedItems() {
    Map<String, Counts> counts = new HashMap<>();
    items.forEach(item -> counts.put(item.sku(), new Counts(item.stock(), 0, 0)));
    return items.stream()
        .map(
            item ->
                Sale.Item.of(
                    item.sku(),
                    item.limitPerBuyer(),
                    item.uses(),
                    item.traits(),
                    0,
                    sku -> requireNonNull(counts.get(sku))))
        .toList();
  }

  private static void checkUse(Item item, String sku, Map<String, Item> bySku) {
    Item used = bySku.get(sku);
    if (used == null) {
      String near = new NearMatches(bySku.keySet()).of(sku);
      throw new InvalidInputException(
          item.sku(),
          "uses "
              + sku
              + ", which is not an item"
              + (near == null ? "" : ", though \"" + near + "\" is"));
    }
    if (!used.uses().isEmpty()) {
      throw new InvalidInputException(item.sku(), "uses " + sku + ", which uses others itself");
    }
  }
}
