package dev.stockade.client;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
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
 * @param actor the name of the admin or support key that caused it
 * @param turn whether it ended a wait with a turn
 * @param presale whether the presale served the purchase
 * @param previousItems for purchase-changed and purchase-exchanged
 * @param seed for queue-drawn
 * @param cause for purchase-cancelled
 * @param lot for an erased purchase that was in a draw, once that draw is revealed
 */
public record Event(
    long seq,
    Instant at,
    String type,
    @Nullable Rules sale,
    @Nullable List<StockDelta> items,
    @Nullable Purchase purchase,
    Purchase.@Nullable Status previousStatus,
    @Nullable String reason,
    @Nullable String actor,
    boolean turn,
    boolean presale,
    @Nullable List<Units> previousItems,
    @Nullable String seed,
    Purchase.@Nullable Cause cause,
    @Nullable String lot) {
  private static final Set<String> KNOWN_TYPES =
      Set.of(
          "sale-created",
          "sale-changed",
          "stock-changed",
          "queue-drawn",
          "purchase-waiting",
          "purchase-held",
          "purchase-changed",
          "purchase-payment-recorded",
          "purchase-confirmed",
          "purchase-cancelled",
          "purchase-extended",
          "purchase-expired",
          "purchase-refunded",
          "purchase-exchanged",
          "purchase-erased");

  /** A sale's rules after the event, with every item at creation and the changed ones later. */
  public record Rules(
      boolean paused,
      @Nullable Instant opensAt,
      @Nullable Instant closesAt,
      @Nullable Long limitPerBuyer,
      long holdSeconds,
      long maxHoldSeconds,
      List<ItemRules> items,
      @Nullable Instant presaleOpensAt,
      boolean limitCountsRefunded,
      @Nullable QueueRules queue,
      @Nullable Long deleteAfterSeconds,
      @Nullable String pausedBy) {}

  /** A queue's settings, and the SHA-256 of its seed. */
  public record QueueRules(
      long turnSeconds,
      @Nullable Long maxHeld,
      @Nullable String title,
      @Nullable String checkoutUrl,
      String commitment,
      @Nullable Instant joinClosesAt,
      @Nullable Instant endsAt,
      boolean publicJoin,
      @Nullable String shopUrl,
      @Nullable String logoUrl,
      @Nullable String accent,
      @Nullable String message) {}

  /**
   * An item as it was created, or what a change said of it.
   *
   * @param named the components that the event has, such as {@code limitPerBuyer}. A change leaves
   *     the others as they were, whatever they show here.
   */
  public record ItemRules(
      String sku,
      @Nullable Long stock,
      @Nullable Long limitPerBuyer,
      @JsonSetter(nulls = Nulls.AS_EMPTY) List<Units> uses,
      @Nullable String name,
      boolean paused,
      boolean capacityOnly,
      Set<String> named) {}

  /** A line of a stock change. One that created its item also describes that. */
  public record StockDelta(
      String sku,
      long delta,
      @JsonSetter(nulls = Nulls.AS_EMPTY) List<Units> uses,
      @Nullable String name,
      boolean paused,
      boolean capacityOnly) {}

  static List<Event> readAll(JsonNode page) {
    return page.path("events").valueStream().map(Event::read).toList();
  }

  static Event read(JsonNode json) {
    // A newer type may use a known field's name for something else.
    boolean known = KNOWN_TYPES.contains(json.path("type").asText());
    if (!known) {
      return Json.read(((ObjectNode) json).retain("seq", "at", "type"), Event.class);
    }
    for (JsonNode item : json.path("sale").path("items")) {
      List<String> named = item.propertyStream().map(Map.Entry::getKey).toList();
      named.forEach(((ObjectNode) item).putArray("named")::add);
    }
    return Json.read(json, Event.class);
  }
}
