package dev.stockade.inventory;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Something that a token's holder does to a purchase. */
public sealed interface Action {
  /** Switch over this, so that the compiler finds each place that a new action must reach. */
  enum Kind {
    CONFIRM,
    CANCEL,
    EXTEND,
    REFUND,
    CHANGE,
    EXCHANGE,
    ERASE,
    LEAVE,
    BLOCK;

    /** Its name in lua/lib/actions/by-status.lua. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  Kind kind();

  /**
   * With {@code reacquire}, an expired purchase tries to take its units again.
   *
   * @param identities hashes to add to the purchase
   */
  record Confirm(@Nullable String paymentReference, boolean reacquire, List<String> identities)
      implements Action {
    @Override
    public Kind kind() {
      return Kind.CONFIRM;
    }
  }

  record Cancel(@Nullable String reason) implements Action {
    @Override
    public Kind kind() {
      return Kind.CANCEL;
    }
  }

  record Extend(long seconds, List<String> identities, @Nullable String key) implements Action {
    @Override
    public Kind kind() {
      return Kind.EXTEND;
    }
  }

  /**
   * An empty cart stands for all that is left.
   *
   * @param refundedBefore refuses it unless just so many of the purchase's units are refunded
   */
  record Refund(
      Cart items,
      boolean restock,
      @Nullable Long refundedBefore,
      @Nullable String reason,
      @Nullable String key)
      implements Action {
    @Override
    public Kind kind() {
      return Kind.REFUND;
    }
  }

  record Change(Cart items, List<Cart> alternatives, @Nullable String key) implements Action {
    @Override
    public Kind kind() {
      return Kind.CHANGE;
    }
  }

  /** Gives a confirmed purchase another cart. Unless {@code mayGrow}, not one with more units. */
  record Exchange(Cart items, boolean mayGrow, @Nullable String reason, String key)
      implements Action {
    @Override
    public Kind kind() {
      return Kind.EXCHANGE;
    }
  }

  record Erase() implements Action {
    @Override
    public Kind kind() {
      return Kind.ERASE;
    }
  }

  /** Cancels a purchase of somebody who is blocked, only while it waits or is held. */
  record Block(@Nullable String reason) implements Action {
    @Override
    public Kind kind() {
      return Kind.BLOCK;
    }
  }

  /** Cancels a purchase only while it waits. */
  record Leave() implements Action {
    @Override
    public Kind kind() {
      return Kind.LEAVE;
    }
  }
}
