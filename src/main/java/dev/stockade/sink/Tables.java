package dev.stockade.sink;

import dev.stockade.inventory.Event;
import dev.stockade.store.Bookmark;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.pgclient.PgBuilder;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.Tuple;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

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
  // The driver has no timeout, and would wait for ever on a server that has vanished.
  private static final long TIMEOUT_SECONDS = 60;
  // Sooner, so that statements waiting behind someone's lock do not pile up on the server.
  private static final String LIMIT_STATEMENTS = "SET statement_timeout = '50s'";

  /** How far a sale has been copied, and why it will go no further, if so. */
  record Copy(Bookmark bookmark, @Nullable String stoppedReason) {}

  private final Pool pool;
  private final String sinkId;

  private Tables(Pool pool, String sinkId) {
    this.pool = pool;
    this.sinkId = sinkId;
  }

  /** Connects, and brings the schema up to date. */
  static Future<Tables> open(Vertx vertx, PostgresUrl url, int connections) {
    Pool pool =
        PgBuilder.pool()
            .using(vertx)
            .with(new PoolOptions().setMaxSize(connections))
            .connectingTo(url.options())
            .withConnectHandler(
                connection ->
                    connection.query(LIMIT_STATEMENTS).execute().eventually(connection::close))
            .build();
    return inTime(pool.withTransaction(Schema::migrate).compose(current -> Schema.sinkId(pool)))
        .map(sinkId -> new Tables(pool, sinkId))
        .onFailure(cause -> pool.close());
  }

  String sinkId() {
    return sinkId;
  }

  /** The sales not known to be deleted. It fails if the schema is no longer the one opened. */
  Future<List<Copy>> liveCopies() {
    return inTime(Schema.sinkId(pool))
        .compose(
            id ->
                id.equals(sinkId)
                    ? execute(COPIES + " WHERE NOT deleted", Tuple.tuple())
                    : Future.failedFuture("the schema has been created anew"))
        .map(rows -> rows.stream().map(Tables::copy).toList());
  }

  /** Where to go on with a sale that Redis has. A failover may have undone its deletion. */
  Future<Copy> resume(String sale, Instant createdAt) {
    String revive = "UPDATE stockade.sales SET deleted = false" + ONE_SALE + " AND deleted";
    Copy none = new Copy(Bookmark.start(sale, createdAt), null);
    return execute("WITH revived AS (" + revive + ") " + COPIES + ONE_SALE, key(none.bookmark()))
        .map(rows -> rows.stream().findFirst().map(Tables::copy).orElse(none));
  }

  /**
   * Commits events with their bookmark. False means that the copy did not stand at {@code from}.
   */
  Future<Boolean> apply(Bookmark from, List<Event> events, Bookmark to) {
    PageChanges changes = new PageChanges(events);
    Future<RowSet<Row>> applied =
        from.seq() == 0
            ? execute(BEGIN_SALE, changes.appendBeginning(place(to)))
            : execute(
                APPLY_PAGE,
                changes.appendPage(place(from).addLong(to.seq()).addString(to.digest())));
    return applied.map(rows -> rows.size() == 1);
  }

  Future<?> stop(Bookmark at, String reason) {
    return execute(
        "UPDATE stockade.sales SET stopped_reason = coalesce(stopped_reason, $5)"
            + ONE_SALE
            + " AND seq = $3 AND seq_digest = $4",
        place(at).addString(reason));
  }

  Future<?> markDeleted(Bookmark sale) {
    return execute("UPDATE stockade.sales SET deleted = true" + ONE_SALE, key(sale));
  }

  void close() {
    pool.close();
  }

  private Future<RowSet<Row>> execute(String statement, Tuple parameters) {
    return inTime(pool.preparedQuery(statement).execute(parameters));
  }

  private static <T> Future<T> inTime(Future<T> work) {
    return work.timeout(TIMEOUT_SECONDS, TimeUnit.SECONDS);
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
