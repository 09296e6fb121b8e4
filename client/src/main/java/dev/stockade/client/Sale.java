package dev.stockade.client;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sale with its live counts.
 *
 * @param seq its latest event
 * @param now Redis's clock at the reading
 * @param warnings what may not be what was meant, in the answer that created it or its items
 * @param pausedBy {@code data-loss} if Stockade paused it because Redis lost changes, or else null
 * @param soldOut whether every item that can be in a cart is sold out
 */
public record Sale(
    String id,
    State state,
    boolean paused,
    Instant createdAt,
    @Nullable Instant opensAt,
    @Nullable Instant closesAt,
    @Nullable Long limitPerBuyer,
    long holdSeconds,
    long maxHoldSeconds,
    List<Item> items,
    long seq,
    Instant now,
    @Nullable Instant presaleOpensAt,
    boolean limitCountsRefunded,
    @Nullable Queue queue,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> warnings,
    @Nullable Long deleteAfterSeconds,
    @Nullable String pausedBy,
    boolean soldOut,
    UnitCounts units,
    PurchaseCounts purchases) {

  public enum State {
    SCHEDULED,
    OPEN,
    PAUSED,
    CLOSED,
    /** A state that is newer than this client. */
    @JsonEnumDefaultValue
    UNKNOWN
  }

  /**
   * Always {@code stock = available + held + sold}.
   *
   * @param wanted the units that waiting purchases' first choices would take
   * @param obtainable how many a buyer could take now, given the items that it uses
   * @param uses what each unit also takes
   * @param capacityOnly whether it exists only to be used by other items
   * @param soldOut whether nobody could get one even if every hold came back
   */
  public record Item(
      String sku,
      long stock,
      long available,
      long held,
      long sold,
      @Nullable Long limitPerBuyer,
      long wanted,
      long obtainable,
      @JsonSetter(nulls = Nulls.AS_EMPTY) List<Units> uses,
      @Nullable String name,
      boolean paused,
      boolean capacityOnly,
      boolean soldOut) {}

  /** Units as carts count them, so a ticket that uses a floor counts once. */
  public record UnitCounts(long held, long sold) {}

  /** How many purchases have each status now. */
  public record PurchaseCounts(
      long waiting, long held, long confirmed, long cancelled, long expired, long refunded) {}

  /**
   * A sale's queue.
   *
   * @param waiting how many purchases wait
   * @param commitment the SHA-256 of the latest draw's seed
   * @param seed null until that draw
   * @param turns how many turns it has given
   * @param joined how many purchases have ever waited
   */
  public record Queue(
      long turnSeconds,
      @Nullable Long maxHeld,
      @Nullable String title,
      @Nullable String checkoutUrl,
      long waiting,
      String commitment,
      @Nullable String seed,
      @Nullable Instant drawnAt,
      long turns,
      long joined,
      @Nullable Instant joinClosesAt,
      @Nullable Instant endsAt,
      boolean publicJoin,
      @Nullable String shopUrl,
      @Nullable String logoUrl,
      @Nullable String accent,
      @Nullable String message) {}

  public Optional<Item> item(String sku) {
    return items.stream().filter(item -> item.sku().equals(sku)).findFirst();
  }
}
