package dev.stockade.store.feed;

import io.vertx.redis.client.Request;
import java.time.Instant;

/**
 * A place in a sale's feed, just after the event {@code seq}.
 *
 * @param digest tells that event from one that got the same seq after a failover
 */
public record Bookmark(String sale, Instant saleCreatedAt, long seq, String digest) {
  /** Before the sale's first event. */
  public static Bookmark start(String sale, Instant saleCreatedAt) {
    return new Bookmark(sale, saleCreatedAt, 0, "");
  }

  /** As lua/lib/bookmark.lua reads it. */
  Request appendTo(Request request) {
    return request.arg(saleCreatedAt.toEpochMilli()).arg(seq).arg(digest);
  }
}
