package dev.stockade.inventory;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a sale compares with its feed up to {@code seq}.
 *
 * @param damage what a deep audit found besides counters
 */
public record Audit(long seq, List<Discrepancy> discrepancies, List<Damage> damage) {
  /** A deep audit stops looking when it has found so much. */
  public static final int MOST_DAMAGE = 100;

  /** One counter that is off. A null SKU stands for the sale's totals. */
  public record Discrepancy(@Nullable String sku, String counter, long recounted, long live) {}

  /** One stored thing that is wrong, and the id of the purchase that it concerns, if one does. */
  public record Damage(Part part, @Nullable String purchase, String detail) {}

  public enum Part {
    FEED,
    RECORD,
    OWNER,
    PLACE,
    DEADLINE;

    /** The contract's name for it. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public boolean consistent() {
    return discrepancies.isEmpty() && damage.isEmpty();
  }
}
