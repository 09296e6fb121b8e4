package dev.stockade.sink;

import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FollowerReports.Progress;
import org.jspecify.annotations.Nullable;

/**
 * How far a sale has been copied, and why it will go no further, if so.
 *
 * @param filled how far its items and events go, which lag where a sink of schema 1 copied it
 */
record Copy(Bookmark bookmark, Bookmark filled, @Nullable String stoppedReason) {
  String sale() {
    return bookmark.sale();
  }

  boolean needsFilling() {
    return filled.seq() < bookmark.seq();
  }

  /** Up to here Redis has nothing that the copy lacks, so this is what to report. */
  Bookmark complete() {
    if (stoppedReason != null) {
      return Bookmark.start(sale(), bookmark.saleCreatedAt());
    }
    return needsFilling() ? filled : bookmark;
  }

  /** Whether it is of this sale, and not of an earlier one with the same id. */
  boolean isOf(Progress sale) {
    return bookmark.saleCreatedAt().equals(sale.saleCreatedAt());
  }

  // Equal lengths are not enough: after a failover, only the report vouches for the events.
  boolean isUpToDate(Progress sale) {
    long complete = complete().seq();
    return sale.reportedSeq() == complete
        && (stoppedReason != null || complete == sale.latestSeq());
  }
}
