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
  private static final String FILL_PAGE = Sql.load("fill-page");
  private static final String APPLY_HISTORY = Sql.load("apply-history");
  private static final String COPIES =
      "SELECT id, created_at, seq, seq_digest, filled_seq, filled_digest, stopped_reason"
          + " FROM stockade.sales";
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
    Bookmark start = Bookmark.start(sale, createdAt);
    Copy none = new Copy(start, start, null);
    return database
        .execute("WITH revived AS (" + revive + ") " + COPIES + ONE_SALE, key(start))
        .map(rows -> rows.stream().findFirst().map(Tables::copy).orElse(none));
  }

  /**
   * Commits events with their bookmark. False means that the copy did not stand at {@code from}.
   */
  Future<Boolean> apply(Bookmark from, List<Event> events, Bookmark to) {
    PageChanges changes = new PageChanges(events);
    HistoryChanges history = new HistoryChanges(events);
    return from.seq() == 0
        ? commit(BEGIN_SALE, changes.appendBeginning(place(to), history.totals()), to, history)
        : commit(APPLY_PAGE, changes.appendPage(step(from, to), history.totals()), to, history);
  }

  /** As {@link #apply}, for events that a sink of schema 1 has copied. */
  Future<Boolean> fill(Bookmark from, List<Event> events, Bookmark to) {
    return commit(FILL_PAGE, step(from, to), to, new HistoryChanges(events));
  }

  /** Runs a statement that moves a bookmark, and if it did, writes the history with it. */
  private Future<Boolean> commit(
      String move, Tuple parameters, Bookmark sale, HistoryChanges history) {
    return database.transaction(
        client ->
            client
                .preparedQuery(move)
                .execute(parameters)
                .compose(
                    moved ->
                        moved.size() == 0
                            ? Future.succeededFuture(false)
                            : client
                                .preparedQuery(APPLY_HISTORY)
                                .execute(history.appendTo(key(sale)))
                                .map(true)));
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

  private static Tuple step(Bookmark from, Bookmark to) {
    return place(from).addLong(to.seq()).addString(to.digest());
  }

  private static Copy copy(Row row) {
    String sale = row.getString("id");
    Instant createdAt = row.getOffsetDateTime("created_at").toInstant();
    return new Copy(
        new Bookmark(sale, createdAt, row.getLong("seq"), row.getString("seq_digest")),
        new Bookmark(sale, createdAt, row.getLong("filled_seq"), row.getString("filled_digest")),
        row.getString("stopped_reason"));
  }
}
