package dev.stockade.inventory;

import java.util.List;

/**
 * A purchase as its buyer's shop sees it.
 *
 * @param remaining per line, what was available just after it; empty unless this request bought it
 */
public record Receipt(Purchase purchase, String token, List<Long> remaining) {
  public boolean isNew() {
    return !remaining.isEmpty();
  }

  /** As any request but the one that bought it sees it. */
  public Receipt asReplay() {
    return new Receipt(purchase, token, List.of());
  }

  @Override
  public String toString() {
    return "Receipt for " + purchase;
  }
}
