package dev.stockade.sink;

import dev.stockade.follow.PageConsumer;
import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FeedReader;
import dev.stockade.store.feed.FeedReader.Continuation;
import dev.stockade.store.feed.FollowerReports;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.Optional;

/**
 * Commits one sale's pages, and tells Redis how far it has come. Where a sink of schema 1 has been,
 * it first goes over the same events again, for the tables that were not there.
 */
final class SaleCopier implements PageConsumer {
  private static final int PAGE_EVENTS = 2_000;

  private final FeedReader feed;
  private final FollowerReports reports;
  private final Tables tables;
  private final String sale;
  private final Instant createdAt;
  // Where the copy stood when the stint began. Pages before it only fill.
  private long copiedSeq;

  SaleCopier(
      FeedReader feed, FollowerReports reports, Tables tables, String sale, Instant createdAt) {
    this.feed = feed;
    this.reports = reports;
    this.tables = tables;
    this.sale = sale;
    this.createdAt = createdAt;
  }

  @Override
  public Future<Optional<Bookmark>> resume() {
    return tables
        .resume(sale, createdAt)
        // It may be ahead of the last report after a crash, or behind after a restore.
        .compose(copy -> report(copy.complete()).compose(reported -> startOf(copy)));
  }

  private Future<Optional<Bookmark>> startOf(Copy copy) {
    copiedSeq = copy.bookmark().seq();
    if (copy.stoppedReason() != null) {
      return Future.succeededFuture(Optional.empty());
    }
    if (!copy.needsFilling()) {
      return Future.succeededFuture(Optional.of(copy.bookmark()));
    }
    // A feed that has lost what was copied must stop the sale, and not lend it another history.
    return feed.readOn(copy.bookmark(), 1)
        .compose(
            outcome ->
                outcome.match(
                    page ->
                        page.intact()
                            ? Future.succeededFuture(Optional.of(copy.filled()))
                            : diverged(copy.bookmark(), page.latestSeq()).map(Optional.empty()),
                    refusal -> Future.succeededFuture(Optional.empty())));
  }

  @Override
  public int roomAfter(Bookmark bookmark) {
    if (bookmark.seq() < copiedSeq) {
      return (int) Math.min(PAGE_EVENTS, copiedSeq - bookmark.seq());
    }
    // The first event makes the sale's row, by a statement of its own.
    return bookmark.seq() == 0 ? 1 : PAGE_EVENTS;
  }

  @Override
  public Future<Boolean> accept(Bookmark from, Continuation page) {
    Future<Boolean> writing =
        from.seq() < copiedSeq
            ? tables.fill(from, page.events(), page.end())
            : tables.apply(from, page.events(), page.end());
    return writing.onSuccess(
        written -> {
          if (written) {
            // Not waited for: a report that fails is made up for by a later one.
            report(page.end());
          }
        });
  }

  @Override
  public Future<?> diverged(Bookmark at, long latestSeq) {
    return tables.stop(
        at,
        latestSeq < at.seq()
            ? "%d events were copied, but the feed has only %d".formatted(at.seq(), latestSeq)
            : "event %d in the feed is not the one that was copied".formatted(at.seq()));
  }

  private Future<?> report(Bookmark copied) {
    return reports.report(tables.sinkId(), copied);
  }
}
