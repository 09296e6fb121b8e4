package dev.stockade.sink;

import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FollowerReports.Progress;
import io.vertx.core.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** How far a sale has been copied, and why it will go no further, if so. */
record Copy(Bookmark bookmark, @Nullable String stoppedReason) {
  /** From a row of {@code sales}. */
  static Copy of(JsonObject row) {
    return new Copy(
        new Bookmark(
            row.getString("id"),
            row.getInstant("created_at"),
            row.getLong("seq"),
            row.getString("seq_digest")),
        row.getString("stopped_reason"));
  }

  String sale() {
    return bookmark.sale();
  }

  /** Up to here Redis has nothing that the copy lacks, so this is what to report. */
  Bookmark complete() {
    return stoppedReason == null ? bookmark : Bookmark.start(sale(), bookmark.saleCreatedAt());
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
