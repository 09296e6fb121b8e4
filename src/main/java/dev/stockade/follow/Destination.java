package dev.stockade.follow;

import dev.stockade.store.feed.FollowerReports.Progress;
import io.vertx.core.Future;
import java.util.Set;

/** Where a {@link Follower} takes the feeds. Each round calls these in order, on one event loop. */
public interface Destination {
  /** Its name in Redis, under which it reports its progress. */
  String id();

  /**
   * Begins a round. Answers the sales that it must hear about even if the registry has lost them.
   */
  Future<Set<String>> beginRound();

  /** Makes deletions wait for it. False means that it cannot take events yet. */
  Future<Boolean> register();

  /**
   * Hears how a sale stands, and requests a {@link ReadTask} if there is work to do. A sale with no
   * news may be left out of a round: see {@link WatchList}.
   */
  Future<?> saleFound(String sale, Progress progress);

  Future<?> saleGone(String sale);

  /** Whether it has given up on a sale, whose events then do not count as lag. */
  default boolean hasStopped(String sale) {
    return false;
  }

  Future<?> close();
}
