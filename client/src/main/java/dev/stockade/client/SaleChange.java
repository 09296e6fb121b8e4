package dev.stockade.client;

import org.jspecify.annotations.Nullable;

/** A change of a sale's rules. What it does not name stays. */
public final class SaleChange extends SaleRules<SaleChange> {
  @Nullable String idempotencyKey;

  /** Sets one item's limit per buyer, or clears it with null. */
  public SaleChange itemLimit(String sku, @Nullable Integer units) {
    Json.addItem(json, sku).put("limitPerBuyer", units);
    return this;
  }

  /** As {@link KeyedRequest#idempotencyKey}. */
  public SaleChange idempotencyKey(String key) {
    idempotencyKey = key;
    return this;
  }

  @Override
  SaleChange self() {
    return this;
  }
}
