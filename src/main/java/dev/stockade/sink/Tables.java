package dev.stockade.sink;

import dev.stockade.inventory.Event;
import dev.stockade.store.feed.Bookmark;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * The sink's reads and writes in PostgreSQL. A write names the bookmark that it expects to find, so
 * one that is late, repeated or beaten by another sink changes nothing.
 */
final class Tables {
  private static final String BEGIN_SALE = Sql.load("begin-sale");
  private static final String APPLY_PAGE = Sql.load("apply-page");
  private static final String COPIES =
      "SELECT id, created_at, seq, seq_digest, stopped_reason FROM stockade.sales";
  private static final String ONE_SALE = " WHERE id = $1 AND created_at = $2";
  // An upgrade may have to rewrite every purchase.
  private static final Duration MIGRATION_PATIENCE = Duration.ofHours(1);

  private final Database database;
  private final String sinkId;

  private Tables(Database database, String sinkId) {
    this.database = database;
    this.sinkId = sinkId;
  }

  /** Connects, and brings the schema up to date. */
  static Future<Tables> open(Vertx vertx, PostgresUrl url, int connections) {
    return Database.open(vertx, url, connections)
        .compose(
            database ->
                database
                    .transaction(Schema::version)
                    .compose(
                        version ->
                            version == Schema.VERSION
                                ? database.transaction(Schema::sinkId)
                                : database.transaction(MIGRATION_PATIENCE, Schema::migrate))
                    .map(sinkId -> new Tables(database, sinkId))
                    .onFailure(cause -> database.close()));
  }

  String sinkId() {
    return sinkId;
  }

  /** The sales not known to be deleted. It fails if the tables must be opened anew. */
  Future<List<Copy>> liveCopies() {
    return database
        .<RowSet<Row>>transaction(
            client ->
                database
                    .requireWritable(client)
                    .compose(writable -> Schema.sinkId(client))
                    .compose(
                        id ->
                            id.equals(sinkId)
                                ? client.query(COPIES + " WHERE NOT deleted").execute()
                                : Future.failedFuture("the schema has been created anew")))
        .map(rows -> rows.stream().map(Tables::copy).toList());
  }

  /** Where to go on with a sale that Redis has. A failover may have undone its deletion. */
  Future<Copy> resume(String sale, Instant createdAt) {
    String revive = "UPDATE stockade.sales SET deleted = false" + ONE_SALE + " AND deleted";
    Copy none = new Copy(Bookmark.start(sale, createdAt), null);
    return database
        .execute("WITH revived AS (" + revive + ") " + COPIES + ONE_SALE, key(none.bookmark()))
        .map(rows -> rows.stream().findFirst().map(Tables::copy).orElse(none));
  }

  /**
   * Commits events with their bookmark. False means that the copy did not stand at {@code from}.
   */
  Future<Boolean> apply(Bookmark from, List<Event> events, Bookmark to) {
    PageChanges changes = new PageChanges(events);
    Future<RowSet<Row>> applied =
        from.seq() == 0
            ? database.execute(BEGIN_SALE, changes.appendBeginning(place(to)))
            : database.execute(
                APPLY_PAGE,
                changes.appendPage(place(from).addLong(to.seq()).addString(to.digest())));
    return applied.map(rows -> rows.size() == 1);
  }

  Future<?> stop(Bookmark at, String reason) {
    return database.execute(
        "UPDATE stockade.sales SET stopped_reason = coalesce(stopped_reason, $5)"
            + ONE_SALE
            + " AND seq = $3 AND seq_digest = $4",
        place(at).addString(reason));
  }

  Future<?> markDeleted(Bookmark sale) {
    return database.execute("UPDATE stockade.sales SET deleted = true" + ONE_SALE, key(sale));
  }

  void close() {
    database.close();
  }

  private static Tuple key(Bookmark bookmark) {
    return Tuple.tuple()
        .addString(bookmark.sale())
        .addOffsetDateTime(Sql.time(bookmark.saleCreatedAt()));
  }

  private static Tuple place(Bookmark bookmark) {
    return key(bookmark).addLong(bookmark.seq()).addString(bookmark.digest());
  }

  private static Copy copy(Row row) {
    return new Copy(
        new Bookmark(
            row.getString("id"),
            row.getOffsetDateTime("created_at").toInstant(),
            row.getLong("seq"),
            row.getString("seq_digest")),
        row.getString("stopped_reason"));
  }
}
