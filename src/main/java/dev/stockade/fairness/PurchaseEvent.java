package dev.stockade.fairness;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an event says of a purchase. It is read from the statuses and the carts, so an event cannot
 * take units unseen by calling itself something else.
 *
 * @param previousStatus empty for a new purchase
 * @param carts its cart, and then any alternatives
 * @param cause empty unless it cancelled the purchase, and for a cancellation that recorded none
 * @param erasedLot shown in place of the buyer of a purchase that has been erased
 * @param restocked what a refund put back on sale
 */
record PurchaseEvent(
    String id,
    @Nullable String buyer,
    String previousStatus,
    String status,
    Units previousCart,
    List<Units> carts,
    Units restocked,
    boolean presale,
    int weight,
    int choice,
    String cause,
    @Nullable Long erasedLot) {

  /** A refunded purchase has given back only what its refunds restocked. */
  private static final Set<String> WITH_UNITS = Set.of("held", "confirmed", "refunded");

  static PurchaseEvent of(JsonObject event) {
    JsonObject purchase = event.getJsonObject("purchase");
    JsonObject refund = event.getJsonObject("refund");
    Units cart = Units.of(purchase.getJsonArray("items"));
    List<Units> carts = new ArrayList<>(List.of(cart));
    JsonArray alternatives = purchase.getJsonArray("alternatives", JsonArray.of());
    for (int i = 0; i < alternatives.size(); i++) {
      carts.add(Units.of(alternatives.getJsonArray(i)));
    }
    String lot = purchase.getBoolean("erased", false) ? event.getString("lot") : null;
    return new PurchaseEvent(
        purchase.getString("id"),
        purchase.getString("buyer"),
        requireNonNullElse(event.getString("previousStatus"), ""),
        purchase.getString("status"),
        event.containsKey("previousItems") ? Units.of(event.getJsonArray("previousItems")) : cart,
        carts,
        refund != null && refund.getBoolean("restock")
            ? Units.of(refund.getJsonArray("items"))
            : Units.NONE,
        event.getBoolean("presale", false),
        purchase.getInteger("weight", 1),
        purchase.getInteger("choice", 0),
        requireNonNullElse(event.getString("cause"), ""),
        lot == null ? null : HexFormat.fromHexDigitsToLong(lot));
  }

  Units cart() {
    return carts.get(0);
  }

  boolean isWaiting() {
    return status.equals("waiting");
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
    return (status.equals("held") ? cart().total() : 0)
        - (previousStatus.equals("held") ? previousCart.total() : 0);
  }
}
