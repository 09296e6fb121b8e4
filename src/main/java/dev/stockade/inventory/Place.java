package dev.stockade.inventory;

import org.jspecify.annotations.Nullable;

/**
 * How a waiting purchase stands.
 *
 * @param ahead how many wait before it for one of its items; null before the draw
 * @param left what is available or held of its scarcest item
 * @param soldOut whether only a refund or a restock can help
 * @param idleSeconds for how long no turn will start, as far as is known
 */
public record Place(@Nullable Long ahead, long left, boolean soldOut, long idleSeconds) {
  private static final long IDLE_POLL_SECONDS = 20;
  private static final long LONGEST_POLL_SECONDS = 30;

  /** When to ask again: soon near a turn, and seldom far from one. */
  public long pollSeconds() {
    if (ahead == null || idleSeconds > 0) {
      return Math.max(2, Math.min(idleSeconds, IDLE_POLL_SECONDS));
    }
    if (soldOut) {
      return LONGEST_POLL_SECONDS;
    }
    // Those within what is left are served next; each further round needs all of them to drop out.
    return ahead == 0 ? 1 : Math.min(2 + 4 * (ahead / Math.max(1, left)), LONGEST_POLL_SECONDS);
  }
}
