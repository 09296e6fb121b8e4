package dev.stockade.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One change of a sale. An event of a type that is newer than this client has only its {@code seq},
 * {@code at} and {@code type}.
 *
 * @param type such as {@code purchase-held} or {@code stock-changed}
 * @param sale for sale-created and sale-changed
 * @param items for stock-changed
 * @param purchase for purchase events, without its token
 */
public record Event(
    long seq,
    Instant at,
    String type,
    @Nullable Rules sale,
    @Nullable List<StockDelta> items,
    @Nullable Purchase purchase,
    Purchase.@Nullable Status previousStatus,
    @Nullable String reason) {
  private static final Set<String> KNOWN_TYPES =
      Set.of(
          "sale-created",
          "sale-changed",
          "stock-changed",
          "purchase-held",
          "purchase-confirmed",
          "purchase-cancelled",
          "purchase-extended",
          "purchase-expired",
          "purchase-refunded");

  /** A sale's rules after the event, with every item at creation and the changed ones later. */
  public record Rules(
      boolean paused,
      @Nullable Instant opensAt,
      @Nullable Instant closesAt,
      @Nullable Long limitPerBuyer,
      long holdSeconds,
      long maxHoldSeconds,
      List<ItemRules> items) {}

  /** An item's limit, and at creation its stock. */
  public record ItemRules(String sku, @Nullable Long stock, @Nullable Long limitPerBuyer) {}

  public record StockDelta(String sku, long delta) {}

  static Event read(ObjectNode json) {
    // A newer type may use a known field's name for something else.
    boolean known = KNOWN_TYPES.contains(json.path("type").asText());
    return Json.read(known ? json : json.retain("seq", "at", "type"), Event.class);
  }
}
