package dev.stockade.client;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A sale with its live counts.
 *
 * @param seq its latest event
 * @param now Redis's clock at the reading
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
    Instant now) {

  public enum State {
    SCHEDULED,
    OPEN,
    PAUSED,
    CLOSED,
    /** A state that is newer than this client. */
    @JsonEnumDefaultValue
    UNKNOWN
  }

  /** Always {@code stock = available + held + sold}. */
  public record Item(
      String sku, long stock, long available, long held, long sold, @Nullable Long limitPerBuyer) {}

  public Optional<Item> item(String sku) {
    return items.stream().filter(item -> item.sku().equals(sku)).findFirst();
  }
}
