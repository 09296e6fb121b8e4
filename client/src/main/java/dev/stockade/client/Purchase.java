package dev.stockade.client;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A purchase as it stood when it was read.
 *
 * @param token the secret that acts on it; only a buy, a join and a lookup answer with it
 * @param expiresAt the hold's deadline, null while it waits and once it is confirmed
 * @param heldAt when it got its units, null if it has had no turn
 * @param waitUrl the buyer's waiting page, which comes with the token in a sale with a queue
 * @param place only while it waits, and not in listings or events
 * @param warnings in the answer to a refund that did less than was asked
 * @param weight how many lots it has in a draw
 * @param alternatives its further carts, until it has got one
 * @param choice which of its carts it got, 0 for the first; null unless it had alternatives
 * @param cause why it was cancelled; null in any other status, and where no cause was recorded
 * @param erased whether its buyer, references, identities and reasons have been erased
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
    @Nullable Instant confirmedAt,
    @Nullable Instant heldAt,
    @Nullable String waitUrl,
    @Nullable Place place,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> warnings,
    int weight,
    @JsonSetter(nulls = Nulls.AS_EMPTY) List<List<Units>> alternatives,
    @Nullable Integer choice,
    @Nullable Cause cause,
    boolean erased) {

  public Purchase {
    weight = Math.max(weight, 1); // The service leaves a weight of 1 out.
  }

  public enum Status {
    HELD,
    CONFIRMED,
    CANCELLED,
    EXPIRED,
    REFUNDED,
    /** A status that is newer than this client. */
    @JsonEnumDefaultValue
    UNKNOWN,
    // Last, since a shop may have stored the ordinals.
    WAITING
  }

  public enum Cause {
    /** The buyer left, on the waiting page. */
    LEFT,
    /** By its token. */
    SHOP,
    /** By force. */
    STAFF,
    BLOCKED,
    @JsonProperty("queue-ended")
    QUEUE_ENDED,
    /** A cause that is newer than this client. */
    @JsonEnumDefaultValue
    UNKNOWN
  }

  /**
   * One SKU of the cart.
   *
   * @param remaining what a buyer could still get just after this purchase, only in the answer that
   *     made it
   */
  public record Line(
      String sku, long quantity, long refunded, long restocked, @Nullable Long remaining) {}

  /**
   * Where a waiting purchase stands.
   *
   * @param ahead how many wait before it for the same item, null before its draw
   * @param left what is available or held of its scarcest item
   * @param soldOut whether only a refund or a restock can help
   * @param pollSeconds when to ask again
   */
  public record Place(@Nullable Long ahead, long left, boolean soldOut, int pollSeconds) {}

  /**
   * Whether a payment bought nothing, and must go back to the buyer. Ask the purchase as {@link
   * PurchaseClient#confirmOrReacquire} answered with it or, if that was refused, as {@link
   * PurchaseClient#cancel} then did.
   *
   * <p>It is false for an erased purchase that was once confirmed, which no longer knows its
   * payment. Only the shop's own records can tell a second payment from a repeat there.
   */
  public boolean mustGiveBack(String payment) {
    return erased ? confirmedAt == null : !payment.equals(paymentReference);
  }

  /** Leaves the token and the waiting page out, so that logging a purchase is safe. */
  @Override
  public String toString() {
    return "Purchase[id=%s, sale=%s, status=%s, items=%s]".formatted(id, sale, status, items);
  }
}
