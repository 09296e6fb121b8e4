package dev.stockade.inventory;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A purchase as its buyer's shop sees it.
 *
 * @param remaining per line, what a buyer could still get just after it; empty unless this request
 *     bought it
 * @param hasTicket whether its buyer may be sent to the waiting page
 * @param place null unless it waits
 */
public record Receipt(
    Purchase purchase,
    String token,
    List<Long> remaining,
    boolean hasTicket,
    @Nullable Place place) {
  public boolean isNew() {
    return !remaining.isEmpty();
  }

  public @Nullable Ticket ticket() {
    return hasTicket ? Ticket.of(purchase.sale(), purchase.id(), token) : null;
  }

  @Override
  public String toString() {
    return "Receipt for " + purchase;
  }
}
