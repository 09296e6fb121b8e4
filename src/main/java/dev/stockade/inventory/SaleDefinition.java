package dev.stockade.inventory;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a sale is created from. Its SKUs are distinct. */
public record SaleDefinition(Rules rules, List<Item> items) {
  public record Item(String sku, long stock, @Nullable Long limitPerBuyer) {}

  public SaleDefinition {
    if (rules.maxHoldSeconds() < rules.holdSeconds()) {
      throw new InvalidInputException("maxHoldSeconds", "must not be below holdSeconds");
    }
    if (rules.opensAt() != null
        && rules.closesAt() != null
        && !rules.closesAt().isAfter(rules.opensAt())) {
      throw new InvalidInputException("closesAt", "must be after opensAt");
    }
  }
}
