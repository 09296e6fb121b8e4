package dev.stockade.inventory;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sale as it stood at one moment.
 *
 * @param now that moment, by Redis's clock
 * @param seq its latest event
 * @param totals over all {@code itemCount} items, even where {@code items} has only some
 */
public record Sale(
    String id,
    Instant createdAt,
    Instant now,
    long seq,
    Rules rules,
    int itemCount,
    Counts totals,
    List<Item> items) {

  public record Item(String sku, Counts counts, @Nullable Long limitPerBuyer) {}

  public enum State {
    SCHEDULED,
    OPEN,
    PAUSED,
    CLOSED
  }

  public State state() {
    if (rules.closesAt() != null && !now.isBefore(rules.closesAt())) {
      return State.CLOSED;
    }
    if (rules.paused()) {
      return State.PAUSED;
    }
    return rules.opensAt() != null && now.isBefore(rules.opensAt()) ? State.SCHEDULED : State.OPEN;
  }
}
