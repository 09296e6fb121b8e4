package dev.stockade.client;

import org.jspecify.annotations.Nullable;

/** A change of a sale's rules. What it does not name stays. */
public final class SaleChange extends SaleRules<SaleChange> {
  /** Sets one item's limit per buyer, or clears it with null. */
  public SaleChange itemLimit(String sku, @Nullable Integer units) {
    Json.addItem(json, sku).put("limitPerBuyer", units);
    return this;
  }

  @Override
  SaleChange self() {
    return this;
  }
}
