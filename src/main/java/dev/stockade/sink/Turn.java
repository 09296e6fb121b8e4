package dev.stockade.sink;

import dev.stockade.inventory.Outcome;
import dev.stockade.store.Bookmark;
import dev.stockade.store.FeedReader;
import dev.stockade.store.FeedReader.Sequel;
import dev.stockade.store.SinkReports;
import io.vertx.core.Future;
import java.time.Instant;

/** One stretch of copying one sale. It reads the next page while PostgreSQL writes the last. */
record Turn(FeedReader feed, SinkReports reports, Tables tables, String sale, Instant createdAt) {
  private static final int PAGE_EVENTS = 2_000;
  // Then other sales get their turn.
  private static final int MOST_PAGES = 25;
  private static final Future<Boolean> OVER = Future.succeededFuture(false);

  /** Answers whether it left events for another turn. */
  Future<Boolean> take() {
    return tables
        .resume(sale, createdAt)
        .compose(
            copy -> {
              if (copy.stoppedReason() != null) {
                return report(Bookmark.start(sale, createdAt));
              }
              Bookmark from = copy.bookmark();
              // PostgreSQL may be ahead of the last report after a crash, or behind after a
              // restore.
              return report(from).compose(reported -> copy(from, read(from), MOST_PAGES));
            });
  }

  private Future<Outcome<Sequel>> read(Bookmark from) {
    // The first event makes the sale's row, by a statement of its own.
    return feed.readOn(from, from.seq() == 0 ? 1 : PAGE_EVENTS);
  }

  private Future<Boolean> copy(Bookmark from, Future<Outcome<Sequel>> reading, int pagesLeft) {
    return reading.compose(
        outcome ->
            outcome.match(
                page -> page.intact() ? write(from, page, pagesLeft) : stop(from, page),
                // The next round finds out what has become of the sale.
                refusal -> OVER));
  }

  private Future<Boolean> write(Bookmark from, Sequel page, int pagesLeft) {
    if (page.events().isEmpty()) {
      return OVER;
    }
    Bookmark end = page.end();
    boolean more = end.seq() < page.latestSeq();
    Future<Boolean> writing = tables.apply(from, page.events(), end);
    if (!more || pagesLeft == 1) {
      return writing.compose(applied -> applied ? report(end).map(more) : OVER);
    }
    Future<Outcome<Sequel>> next = read(end);
    return writing.compose(
        applied -> {
          if (!applied) {
            return OVER;
          }
          // Not waited for: a report that fails is made up for by a later one.
          reports.report(tables.sinkId(), end);
          return copy(end, next, pagesLeft - 1);
        });
  }

  private Future<Boolean> stop(Bookmark at, Sequel page) {
    String reason =
        page.latestSeq() < at.seq()
            ? "%d events were copied, but the feed has only %d"
                .formatted(at.seq(), page.latestSeq())
            : "event %d in the feed is not the one that was copied".formatted(at.seq());
    return tables.stop(at, reason).map(false);
  }

  private Future<Boolean> report(Bookmark copied) {
    return reports.report(tables.sinkId(), copied).map(false);
  }
}
