package dev.stockade.fairness;

import static java.util.Objects.requireNonNullElse;

import io.vertx.core.json.JsonObject;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Those of a sale's rules that say who may take units, and when.
 *
 * @param commitment null without a queue
 */
record Terms(
    boolean paused,
    Instant presaleOpensAt,
    Instant opensAt,
    Instant closesAt,
    Instant joinClosesAt,
    Instant endsAt,
    long maxHeld,
    @Nullable String commitment) {

  /** Until the feed says otherwise, nothing is on sale. */
  static final Terms NONE = of(JsonObject.of("paused", true));

  static Terms of(JsonObject sale) {
    JsonObject queue = requireNonNullElse(sale.getJsonObject("queue"), JsonObject.of());
    return new Terms(
        sale.getBoolean("paused"),
        requireNonNullElse(sale.getInstant("presaleOpensAt"), Instant.MAX),
        requireNonNullElse(sale.getInstant("opensAt"), Instant.MIN),
        requireNonNullElse(sale.getInstant("closesAt"), Instant.MAX),
        requireNonNullElse(queue.getInstant("joinClosesAt"), Instant.MAX),
        requireNonNullElse(queue.getInstant("endsAt"), Instant.MAX),
        requireNonNullElse(queue.getLong("maxHeld"), Long.MAX_VALUE),
        queue.getString("commitment"));
  }

  boolean isClosed(Instant at) {
    return !at.isBefore(closesAt);
  }

  boolean hasEnded(Instant at) {
    return !at.isBefore(endsAt);
  }

  boolean isOpen(Instant at) {
    return !paused && !isClosed(at) && !at.isBefore(opensAt);
  }

  boolean isPresale(Instant at) {
    return !paused && !isClosed(at) && !at.isBefore(presaleOpensAt) && at.isBefore(opensAt);
  }
}
