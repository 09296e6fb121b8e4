package dev.stockade.inventory;

import org.jspecify.annotations.Nullable;

/**
 * Units added to or taken from one item, which is created first if {@code create} allows.
 *
 * @param limitPerBuyer like {@code uses} and {@code traits}, only for an item that this creates
 * @param createOnly whether to refuse an item that exists
 */
public record StockChange(
    String sku,
    long delta,
    boolean create,
    @Nullable Long limitPerBuyer,
    Cart uses,
    ItemTraits traits,
    boolean createOnly) {}
