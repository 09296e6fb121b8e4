package dev.stockade.inventory;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When and how much a sale lets buyers take. Null means no bound. */
public record Rules(
    boolean paused,
    @Nullable Instant opensAt,
    @Nullable Instant closesAt,
    @Nullable Long limitPerBuyer,
    long holdSeconds,
    long maxHoldSeconds) {
  public static final long DEFAULT_HOLD_SECONDS = 600;

  /** A rule, by its name in the contract. */
  public enum Name {
    PAUSED("paused"),
    OPENS_AT("opensAt"),
    CLOSES_AT("closesAt"),
    LIMIT_PER_BUYER("limitPerBuyer"),
    HOLD_SECONDS("holdSeconds"),
    MAX_HOLD_SECONDS("maxHoldSeconds");

    private final String field;

    Name(String field) {
      this.field = field;
    }

    public String field() {
      return field;
    }
  }

  public static long defaultMaxHoldSeconds(long holdSeconds) {
    return Math.min(3 * holdSeconds, Limits.HOLD_SECONDS);
  }
}
