package dev.stockade.inventory;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A purchase, without its token.
 *
 * @param refunded the units of the cart that were refunded
 * @param restocked those of the refunded units that went back on sale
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
    @Nullable Instant confirmedAt) {}
