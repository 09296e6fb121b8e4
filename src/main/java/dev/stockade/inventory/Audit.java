package dev.stockade.inventory;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a sale's live counters compare with a recount of its feed up to {@code seq}. */
public record Audit(long seq, List<Discrepancy> discrepancies) {
  /** One counter that is off. A null SKU stands for the sale's totals. */
  public record Discrepancy(@Nullable String sku, String counter, long recounted, long live) {}

  public boolean consistent() {
    return discrepancies.isEmpty();
  }
}
