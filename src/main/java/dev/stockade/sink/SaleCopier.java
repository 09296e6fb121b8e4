package dev.stockade.sink;

import dev.stockade.follow.Recipient;
import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FeedReader.Continuation;
import dev.stockade.store.feed.SinkReports;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.Optional;

/** Commits one sale's pages, and tells Redis how far it has come. */
record SaleCopier(SinkReports reports, Tables tables, String sale, Instant createdAt)
    implements Recipient {
  private static final int PAGE_EVENTS = 2_000;

  @Override
  public Future<Optional<Bookmark>> resume() {
    return tables
        .resume(sale, createdAt)
        .compose(
            copy ->
                copy.stoppedReason() != null
                    ? report(Bookmark.start(sale, createdAt)).map(Optional.empty())
                    // It may be ahead of the last report after a crash, or behind after a restore.
                    : report(copy.bookmark()).map(Optional.of(copy.bookmark())));
  }

  @Override
  public int roomAfter(Bookmark bookmark) {
    // The first event makes the sale's row, by a statement of its own.
    return bookmark.seq() == 0 ? 1 : PAGE_EVENTS;
  }

  @Override
  public Future<Boolean> accept(Bookmark from, Continuation page) {
    return tables
        .apply(from, page.events(), page.end())
        .onSuccess(
            applied -> {
              if (applied) {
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
