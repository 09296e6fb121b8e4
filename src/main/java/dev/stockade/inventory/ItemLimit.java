package dev.stockade.inventory;

import org.jspecify.annotations.Nullable;

/** A new limit per buyer for one item. Null lifts the limit. */
public record ItemLimit(String sku, @Nullable Long limitPerBuyer) {}
