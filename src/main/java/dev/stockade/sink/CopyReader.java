package dev.stockade.sink;

import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one sale's copy, with the names and values that the API would give. It blocks. */
final class CopyReader implements AutoCloseable {
  private static final String SALE = Session.load("audit-sale");
  private static final String PURCHASES = Session.load("audit-purchases");
  private static final String EVENTS = Session.load("audit-events");
  private static final String ITEMS = Session.load("audit-items");
  private static final String ORPHANS = Session.load("audit-orphans");
  // The first fetch sorts all of a sale's purchases.
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final PostgresUrl url;
  private final String sale;
  private final Instant createdAt;
  private final Session session;

  CopyReader(PostgresUrl url, String sale, Instant createdAt) throws IOException {
    this.url = url;
    this.sale = sale;
    this.createdAt = createdAt;
    session = read(() -> new Connector(url, url.target(), PATIENCE).connect());
  }

  /** The sale's row, if there is one. */
  @Nullable JsonObject sale() throws IOException {
    JsonObject row = saleRow();
    read(() -> session.update("COMMIT"));
    return row;
  }

  /** From here on, all reads see the copy as it is now. Answers the sale's row. */
  @Nullable JsonObject takeSnapshot() throws IOException {
    read(() -> session.update("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"));
    return saleRow();
  }

  /** The snapshot's purchases, in the order of their last events. */
  Cursor purchases() throws IOException {
    return declare("purchases", PURCHASES);
  }

  Cursor events() throws IOException {
    return declare("events", EVENTS);
  }

  List<JsonObject> items() throws IOException {
    return read(() -> session.query(ITEMS, sale, createdAt));
  }

  List<String> purchasesWithOnlyItems() throws IOException {
    return read(() -> session.query(ORPHANS, sale, createdAt, sale, createdAt)).stream()
        .map(row -> row.getString("purchase"))
        .toList();
  }

  @Override
  public void close() {
    session.close();
  }

  private Cursor declare(String name, String statement) throws IOException {
    read(
        () ->
            session.update(
                "DECLARE " + name + " NO SCROLL CURSOR FOR " + statement, sale, createdAt));
    return new Cursor(() -> read(() -> session.query("FETCH 1000 FROM " + name)));
  }

  private @Nullable JsonObject saleRow() throws IOException {
    return read(() -> session.query(SALE, sale, createdAt)).stream().findFirst().orElse(null);
  }

  private interface Step<T> {
    T run() throws SQLException;
  }

  private <T> T read(Step<T> step) throws IOException {
    try {
      return step.run();
    } catch (SQLException | PostgresException e) {
      PostgresException failure = PostgresException.of(e);
      String why =
          switch (failure.sqlState()) {
            case PostgresException.UNDEFINED_TABLE -> "no sink has made its tables there";
            case PostgresException.UNDEFINED_COLUMN ->
                "its schema is older than this Stockade's: run this version's sink first";
            default -> failure.getMessage();
          };
      throw new IOException("Cannot read " + url + ": " + why, e);
    }
  }
}
