package dev.stockade.inventory;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A purchase, without its token.
 *
 * @param refunded the units of the cart that were refunded
 * @param restocked those of the refunded units that went back on sale
 * @param heldAt when it got its units; null unless it has had its turn, if it waited for one
 * @param cause null unless it is cancelled, and for a cancellation that recorded none
 */
public record Purchase(
    String id,
    String sale,
    Status status,
    @Nullable String buyer,
    @Nullable String reference,
    @Nullable String paymentReference,
    Cart cart,
    Cart refunded,
    Cart restocked,
    Instant createdAt,
    Instant updatedAt,
    @Nullable Instant expiresAt,
    @Nullable Instant confirmedAt,
    @Nullable Instant heldAt,
    Odds odds,
    @Nullable Cause cause,
    boolean erased) {

  /** As any request would find it at this time: an overdue hold has expired. */
  public Purchase asOf(Instant now) {
    boolean isOverdue = status == Status.HELD && expiresAt != null && !expiresAt.isAfter(now);
    return isOverdue ? ended(Status.EXPIRED, null, now) : this;
  }

  /** As it will be once its hold or its wait is recorded as over. */
  public Purchase ended(Status end, @Nullable Cause why, Instant now) {
    return new Purchase(
        id,
        sale,
        end,
        buyer,
        reference,
        paymentReference,
        cart,
        refunded,
        restocked,
        createdAt,
        now,
        expiresAt,
        confirmedAt,
        heldAt,
        odds,
        why,
        erased);
  }
}
