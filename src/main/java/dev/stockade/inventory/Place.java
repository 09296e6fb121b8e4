package dev.stockade.inventory;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a waiting purchase stands.
 *
 * @param ahead how many wait before it for one of its items; null before its draw
 * @param left what is available or held of its scarcest item
 * @param soldOut whether only a refund or a restock can help
 * @param pollSeconds when to ask again
 */
public record Place(@Nullable Long ahead, long left, boolean soldOut, long pollSeconds) {
  private static final long IDLE_POLL_SECONDS = 20;
  private static final long LONGEST_POLL_SECONDS = 30;
  private static final long FRONT_OF_THE_LINE = 10_000;

  /**
   * Its buyer is to ask again soon near a turn, seldom far from one, and never to miss much of it.
   */
  public static Place of(
      @Nullable Long ahead, long left, boolean soldOut, Rules rules, Instant now) {
    Sale.State state = rules.stateAt(now);
    long secondsToOpening =
        state == Sale.State.SCHEDULED
            ? (Duration.between(now, requireNonNull(rules.opensAt())).toMillis() + 999) / 1_000
            : 0;
    long seconds;
    if (state == Sale.State.PAUSED || state == Sale.State.CLOSED) {
      seconds = IDLE_POLL_SECONDS;
    } else if (ahead == null || state == Sale.State.SCHEDULED) {
      seconds = Math.max(2, Math.min(secondsToOpening, IDLE_POLL_SECONDS));
    } else if (soldOut) {
      seconds = LONGEST_POLL_SECONDS;
    } else {
      // Those within what is left are served next. Each further round needs them all to drop out.
      seconds =
          ahead == 0 ? 1 : Math.min(2 + 4 * (ahead / Math.max(1, left)), LONGEST_POLL_SECONDS);
    }
    long turn = rules.turnSeconds();
    if (turn > 0 && state != Sale.State.CLOSED) {
      long partOfTurn = turn / (ahead != null && ahead < FRONT_OF_THE_LINE ? 6 : 3);
      seconds = Math.max(1, Math.min(seconds, secondsToOpening + partOfTurn));
    }
    return new Place(ahead, left, soldOut, seconds);
  }
}
