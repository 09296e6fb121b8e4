package dev.stockade.follow;

import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FeedReader.Continuation;
import io.vertx.core.Future;
import java.util.Optional;

/** A destination's end of one sale's feed, which a {@link ReadTask} hands pages to. */
public interface PageConsumer {
  /** Where to read on from, unless there is nothing to do for now. */
  Future<Optional<Bookmark>> resume();

  /**
   * The most events that it would take after this bookmark. With 0 the task ends. It is asked as
   * soon as {@link #accept} has returned, so that the next page is read meanwhile.
   */
  int roomAfter(Bookmark bookmark);

  /** Takes a page that is not empty. False ends the task. */
  Future<Boolean> accept(Bookmark from, Continuation page);

  /** The feed no longer has the bookmarked event: a failover or a restore has taken it back. */
  Future<?> diverged(Bookmark at, long latestSeq);
}
