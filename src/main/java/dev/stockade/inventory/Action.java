package dev.stockade.inventory;

import org.jspecify.annotations.Nullable;

/** Something that a token's holder does to a purchase. */
public sealed interface Action {
  /** With {@code reacquire}, an expired purchase tries to take its units again. */
  record Confirm(@Nullable String paymentReference, boolean reacquire) implements Action {}

  record Cancel(@Nullable String reason) implements Action {}

  record Extend(long seconds) implements Action {}

  /** An empty cart stands for all that is left. */
  record Refund(Cart items, boolean restock, @Nullable String reason, @Nullable String key)
      implements Action {}
}
