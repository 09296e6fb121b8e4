package dev.stockade.sink;

import dev.stockade.store.feed.Bookmark;
import io.vertx.core.Future;
import java.time.Instant;
import java.util.List;

/**
 * The sink's reads and writes in PostgreSQL. A write names the bookmark that it expects to find, so
 * one that is late, repeated or beaten by another sink changes nothing.
 */
final class Tables {
  private static final String RESUME_SALE = Session.load("resume-sale");
  private static final String COPIES =
      "SELECT id, created_at, seq, seq_digest, stopped_reason FROM stockade.sales";
  private static final String ONE_SALE = " WHERE id = ? AND created_at = ?";

  private final Database database;
  private final Schema.Identity identity;

  Tables(Database database, Schema.Identity identity) {
    this.database = database;
    this.identity = identity;
  }

  Schema.Identity identity() {
    return identity;
  }

  /** The sales not known to be deleted. It fails if the tables must be opened anew. */
  Future<List<Copy>> liveCopies() {
    return database.transaction(
        session -> {
          Connector.require(session, SessionTarget.READ_WRITE);
          Schema.requireUnchanged(session, identity);
          return session.query(COPIES + " WHERE NOT deleted").stream().map(Copy::of).toList();
        });
  }

  /** Where to go on with a sale that Redis has. */
  Future<Copy> resume(String sale, Instant createdAt) {
    return database.transaction(
        session -> {
          session.update(RESUME_SALE, sale, createdAt);
          return session.query(COPIES + ONE_SALE, sale, createdAt).stream()
              .findFirst()
              .map(Copy::of)
              .orElse(new Copy(Bookmark.start(sale, createdAt), null));
        });
  }

  /** False means that the copy did not stand where the batch begins. */
  Future<Boolean> commit(Batch batch) {
    return database.transaction(batch::write);
  }

  /** Stops a sale whose feed no longer has the last event that was copied. */
  Future<?> stop(Bookmark at, long latestSeq) {
    String reason =
        latestSeq < at.seq()
            ? "%d events were copied, but the feed has only %d".formatted(at.seq(), latestSeq)
            : "event %d in the feed is not the one that was copied".formatted(at.seq());
    String stop =
        "UPDATE stockade.sales SET stopped_reason = coalesce(stopped_reason, ?)"
            + ONE_SALE
            + " AND seq = ? AND seq_digest = ?";
    return database.transaction(
        session ->
            session.update(stop, reason, at.sale(), at.saleCreatedAt(), at.seq(), at.digest()));
  }

  Future<?> markDeleted(Bookmark sale) {
    String mark = "UPDATE stockade.sales SET deleted = true" + ONE_SALE;
    return database.transaction(
        session -> {
          // Another installation may have taken over, and Redis lacks its sales.
          Schema.requireUnchanged(session, identity);
          return session.update(mark, sale.sale(), sale.saleCreatedAt());
        });
  }

  void close() {
    database.close();
  }
}
