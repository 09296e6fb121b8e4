package dev.stockade.sink;

import dev.stockade.follow.PageConsumer;
import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FeedReader.Continuation;
import dev.stockade.store.feed.FollowerReports;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Commits one sale's pages, and tells Redis how far it has come. Pages that arrive while PostgreSQL
 * is busy go together in the next transaction. So neither side waits for the other, and a backlog
 * is written in large batches although each call to Redis is short.
 */
final class SaleCopier implements PageConsumer {
  static final int PAGE_EVENTS = 2_000;
  private static final int MOST_PAGES = 8;

  private final FollowerReports reports;
  private final Tables tables;
  private final String sale;
  private final Instant createdAt;
  private @Nullable Bookmark accepted;
  // The batch that still takes pages, and the commits of the one before it and of itself.
  private @Nullable Batch waiting;
  private Future<Boolean> previousCommit = Future.succeededFuture(true);
  private Future<Boolean> lastCommit = Future.succeededFuture(true);

  SaleCopier(FollowerReports reports, Tables tables, String sale, Instant createdAt) {
    this.reports = reports;
    this.tables = tables;
    this.sale = sale;
    this.createdAt = createdAt;
  }

  @Override
  public Future<Optional<Bookmark>> resume() {
    if (accepted != null) {
      // The task gave way to other sales, and goes on while its last batch may still be written.
      return previousCommit.map(written -> Optional.ofNullable(written ? accepted : null));
    }
    return tables
        .resume(sale, createdAt)
        // The copy may be ahead of the last report after a crash, or behind it after a restore.
        .compose(copy -> report(copy.complete()).map(copy))
        .map(
            copy -> copy.stoppedReason() == null ? Optional.of(copy.bookmark()) : Optional.empty());
  }

  @Override
  public int roomAfter(Bookmark bookmark) {
    return PAGE_EVENTS;
  }

  @Override
  public Future<Boolean> accept(Bookmark from, Continuation page) {
    accepted = page.end();
    Batch batch = waiting == null ? new Batch(from) : waiting;
    batch.add(page);
    if (waiting == null) {
      waiting = batch;
      previousCommit = lastCommit;
      lastCommit =
          previousCommit.compose(
              written -> written ? commit(batch) : Future.succeededFuture(false));
    }
    if (page.end().seq() == page.latestSeq()) {
      return lastCommit;
    }
    return batch.pages() < MOST_PAGES ? Future.succeededFuture(true) : previousCommit;
  }

  @Override
  public Future<?> diverged(Bookmark at, long latestSeq) {
    return lastCommit.compose(written -> tables.stop(at, latestSeq).mapEmpty());
  }

  private Future<Boolean> commit(Batch batch) {
    waiting = null;
    return tables
        .commit(batch)
        .onSuccess(
            written -> {
              if (written) {
                // Not waited for: a later report makes up for one that fails.
                report(batch.end());
              }
            });
  }

  private Future<?> report(Bookmark copied) {
    return reports.report(tables.identity().sink(), copied);
  }
}
