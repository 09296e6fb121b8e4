package dev.stockade.client;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A purchase as it stood when it was read.
 *
 * @param token the secret that acts on it; only a buy and a lookup answer with it
 * @param expiresAt the hold's deadline, null once it is confirmed
 */
public record Purchase(
    String id,
    String sale,
    Status status,
    @Nullable String token,
    @Nullable String buyer,
    @Nullable String reference,
    List<Line> items,
    @Nullable String paymentReference,
    Instant createdAt,
    Instant updatedAt,
    @Nullable Instant expiresAt,
    @Nullable Instant confirmedAt) {

  public enum Status {
    HELD,
    CONFIRMED,
    CANCELLED,
    EXPIRED,
    REFUNDED,
    /** A status that is newer than this client. */
    @JsonEnumDefaultValue
    UNKNOWN
  }

  /**
   * One SKU of the cart.
   *
   * @param remaining what was available just after this purchase, only in the answer that made it
   */
  public record Line(
      String sku, long quantity, long refunded, long restocked, @Nullable Long remaining) {}

  /** Leaves the token out, so that logging a purchase is safe. */
  @Override
  public String toString() {
    return "Purchase[id=%s, sale=%s, status=%s, items=%s]".formatted(id, sale, status, items);
  }
}
