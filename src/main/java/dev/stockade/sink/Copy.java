package dev.stockade.sink;

import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.SinkReports.Progress;
import org.jspecify.annotations.Nullable;

/** How far a sale has been copied, and why it will go no further, if so. */
record Copy(Bookmark bookmark, @Nullable String stoppedReason) {
  String sale() {
    return bookmark.sale();
  }

  /** Whether it is of this sale, and not of an earlier one with the same id. */
  boolean isOf(Progress sale) {
    return bookmark.saleCreatedAt().equals(sale.saleCreatedAt());
  }

  // Equal lengths are not enough: after a failover, only the report vouches for the events.
  boolean isUpToDate(Progress sale) {
    return stoppedReason != null
        ? sale.reportedSeq() == 0
        : bookmark.seq() == sale.latestSeq() && sale.reportedSeq() == sale.latestSeq();
  }
}
