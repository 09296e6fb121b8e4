package dev.stockade.fairness;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.json.JsonObject;
import java.util.Set;

/**
 * What an event says of a purchase. It is read from the statuses and the carts, so an event cannot
 * take units unseen by calling itself something else.
 *
 * @param previousStatus empty for a new purchase
 * @param restocked what a refund put back on sale
 */
record PurchaseEvent(
    String id,
    String buyer,
    String previousStatus,
    String status,
    Units previousCart,
    Units cart,
    Units restocked,
    boolean presale) {

  /** A refunded purchase has given back only what its refunds restocked. */
  private static final Set<String> WITH_UNITS = Set.of("held", "confirmed", "refunded");

  static PurchaseEvent of(JsonObject event) {
    JsonObject purchase = event.getJsonObject("purchase");
    JsonObject refund = event.getJsonObject("refund");
    Units cart = Units.of(purchase.getJsonArray("items"));
    return new PurchaseEvent(
        purchase.getString("id"),
        requireNonNullElse(purchase.getString("buyer"), ""),
        requireNonNullElse(event.getString("previousStatus"), ""),
        purchase.getString("status"),
        event.containsKey("previousItems") ? Units.of(event.getJsonArray("previousItems")) : cart,
        cart,
        refund != null && refund.getBoolean("restock")
            ? Units.of(refund.getJsonArray("items"))
            : Units.NONE,
        event.getBoolean("presale", false));
  }

  boolean isNew() {
    return previousStatus.isEmpty();
  }

  boolean wasWaiting() {
    return previousStatus.equals("waiting");
  }

  boolean hadUnits() {
    return WITH_UNITS.contains(previousStatus);
  }

  boolean hasUnits() {
    return WITH_UNITS.contains(status);
  }

  long heldCartUnitsGained() {
    return (status.equals("held") ? cart.total() : 0)
        - (previousStatus.equals("held") ? previousCart.total() : 0);
  }
}
