package dev.stockade.sink;

import dev.stockade.inventory.Refusal;
import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FeedReader;
import dev.stockade.store.feed.FeedReader.Continuation;
import dev.stockade.store.feed.FollowerReports;
import io.vertx.core.Future;
import io.vertx.core.json.JsonObject;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings a database up to date before a sink copies into it. After the SQL of {@link Schema}, it
 * reads from the feeds what schema 1 had no place for: {@code events}, {@code items} and {@code
 * sales.rules}. It commits a page at a time, so it goes on where an earlier run was cut off.
 */
final class SchemaUpgrade {
  private static final Logger log = LoggerFactory.getLogger(SchemaUpgrade.class);
  // An upgrade may have to rewrite every purchase.
  private static final Duration PATIENCE = Duration.ofHours(1);
  private static final String UNFILLED =
      "SELECT id, created_at, seq, seq_digest, filled_seq, filled_digest FROM stockade.sales"
          + " WHERE filled_seq < seq AND NOT deleted AND stopped_reason IS NULL";
  private static final String ADVANCE =
      "UPDATE stockade.sales SET filled_seq = ?, filled_digest = ?"
          + " WHERE id = ? AND created_at = ? AND filled_seq = ? AND filled_digest = ?";
  private static final String LINK_EVENTS = Session.load("link-events");

  private record Gap(Bookmark filled, Bookmark copied) {
    static Gap of(JsonObject row) {
      Bookmark copied = Copy.of(row).bookmark();
      return new Gap(
          new Bookmark(
              copied.sale(),
              copied.saleCreatedAt(),
              row.getLong("filled_seq"),
              row.getString("filled_digest")),
          copied);
    }
  }

  private final FeedReader feed;
  private final FollowerReports reports;
  private final Database database;
  private final Tables tables;

  private SchemaUpgrade(StoreContext store, Database database, Tables tables) {
    this.database = database;
    this.tables = tables;
    feed = new FeedReader(store);
    reports = new FollowerReports(store);
  }

  /** It changes nothing in a database that belongs to another installation. */
  static Future<Tables> run(StoreContext store, Database database, Installation installation) {
    return database
        .transaction(
            PATIENCE,
            session -> {
              Schema.upgrade(session);
              return installation.attach(session);
            })
        .map(identity -> new Tables(database, identity))
        .compose(tables -> new SchemaUpgrade(store, database, tables).fillAll().map(tables));
  }

  private Future<?> fillAll() {
    return database
        .transaction(session -> session.query(UNFILLED).stream().map(Gap::of).toList())
        .compose(
            gaps ->
                // The old sink reported these sales as copied, which would let them be deleted.
                Future.all(gaps.stream().map(gap -> report(gap.filled)).toList())
                    .compose(withdrawn -> fillEach(gaps)));
  }

  private Future<?> fillEach(List<Gap> gaps) {
    Future<?> done = Future.succeededFuture();
    for (Gap gap : gaps) {
      done = done.compose(previous -> fill(gap).mapEmpty());
    }
    return done;
  }

  private Future<?> fill(Gap gap) {
    // A feed that has lost what was copied must not lend the sale another history.
    return read(gap, gap.copied, 1, page -> fillFrom(gap.filled, gap));
  }

  private Future<?> fillFrom(Bookmark from, Gap gap) {
    long missing = gap.copied.seq() - from.seq();
    if (missing == 0) {
      log.info("Filled in the history of sale {}", from.sale());
      return Future.succeededFuture();
    }
    int limit = (int) Math.min(SaleCopier.PAGE_EVENTS, missing);
    return read(
        gap,
        from,
        limit,
        page ->
            page.events().isEmpty()
                    || (page.end().seq() == gap.copied.seq() && !page.end().equals(gap.copied))
                ? tables.stop(gap.copied, page.latestSeq())
                : database
                    .transaction(session -> write(session, from, page))
                    .compose(written -> fillFrom(page.end(), gap).mapEmpty()));
  }

  /** Goes on with the page, unless the sale is gone or its feed has lost the bookmarked event. */
  private Future<?> read(
      Gap gap, Bookmark from, int limit, Function<Continuation, Future<?>> next) {
    return feed.readOn(from, limit)
        .compose(
            outcome ->
                outcome
                    .<Future<?>>match(
                        page ->
                            page.intact()
                                ? next.apply(page)
                                : tables.stop(gap.copied, page.latestSeq()),
                        refusal -> refused(from, refusal))
                    .mapEmpty());
  }

  private Future<?> refused(Bookmark sale, Refusal refusal) {
    return switch (refusal.code()) {
      case SALE_NOT_FOUND, SALE_REPLACED -> tables.markDeleted(sale);
      default ->
          Future.failedFuture("cannot fill in sale " + sale.sale() + ": " + refusal.detail());
    };
  }

  /** It skips a page that another sink has written. */
  private static boolean write(Session session, Bookmark from, Continuation page)
      throws SQLException {
    Bookmark to = page.end();
    int moved =
        session.update(
            ADVANCE,
            to.seq(),
            to.digest(),
            from.sale(),
            from.saleCreatedAt(),
            from.seq(),
            from.digest());
    if (moved == 1) {
      EventRows.write(session, from, page.events());
      session.update(LINK_EVENTS, from.sale(), from.saleCreatedAt(), from.seq(), to.seq());
      new ItemRows().add(page.events()).write(session, from);
    }
    return moved == 1;
  }

  private Future<?> report(Bookmark complete) {
    return reports.report(tables.identity().sink(), complete);
  }
}
