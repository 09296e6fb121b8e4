package dev.stockade.client;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A sale as a listing gives it, with totals in place of items. */
public record SaleSummary(
    String id,
    Sale.State state,
    Instant createdAt,
    @Nullable Instant opensAt,
    @Nullable Instant closesAt,
    Totals totals,
    Sale.@Nullable Queue queue,
    @Nullable String pausedBy,
    boolean soldOut,
    Sale.UnitCounts units,
    Sale.PurchaseCounts purchases) {

  public record Totals(int items, long stock, long available, long held, long sold) {}
}
