package dev.stockade.sink;

import static java.util.Objects.requireNonNull;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.json.JsonObject;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads one sale's copy, with the names and values that the API would give. It blocks. */
final class CopyReader implements AutoCloseable {
  private static final String SALE = Sql.load("audit-sale");
  private static final String PURCHASES = Sql.load("audit-purchases");
  private static final String EVENTS = Sql.load("audit-events");
  private static final String ITEMS = Sql.load("audit-items");
  private static final String ORPHANS = Sql.load("audit-orphans");
  // The first fetch sorts all of a sale's purchases.
  private static final long TIMEOUT_MINUTES = 10;
  private static final DateTimeFormatter AS_IN_THE_API =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

  private final Vertx vertx =
      Vertx.vertx(
          new VertxOptions()
              .setEventLoopPoolSize(1)
              .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
  private final PostgresUrl url;
  private final Tuple sale;
  private final SqlConnection connection;

  CopyReader(PostgresUrl url, String sale, Instant createdAt) throws IOException {
    this.url = url;
    this.sale = Tuple.tuple().addString(sale).addOffsetDateTime(Sql.time(createdAt));
    try {
      connection =
          await(new Connector(vertx, url, 1).connect(url.target()).compose(Pool::getConnection));
    } catch (IOException e) {
      vertx.close();
      throw e;
    }
  }

  /** The sale's row, if there is one. */
  @Nullable JsonObject sale() throws IOException {
    // A pooler keeps a prepared statement and its execution together only in a transaction.
    await(connection.query("BEGIN READ ONLY").execute());
    JsonObject row = saleRow();
    await(connection.query("COMMIT").execute());
    return row;
  }

  /** From here on, all reads see the copy as it is now. Answers the sale's row. */
  @Nullable JsonObject takeSnapshot() throws IOException {
    await(connection.query("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").execute());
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
    return query(ITEMS, sale);
  }

  List<String> purchasesWithOnlyItems() throws IOException {
    return query(ORPHANS, sale).stream().map(row -> row.getString("purchase")).toList();
  }

  @Override
  public void close() {
    vertx.close().await();
  }

  private Cursor declare(String name, String statement) throws IOException {
    query("DECLARE " + name + " NO SCROLL CURSOR FOR " + statement, sale);
    return new Cursor(() -> query("FETCH 1000 FROM " + name, Tuple.tuple()));
  }

  private @Nullable JsonObject saleRow() throws IOException {
    return query(SALE, sale).stream().findFirst().orElse(null);
  }

  private List<JsonObject> query(String statement, Tuple parameters) throws IOException {
    return await(connection.preparedQuery(statement).execute(parameters)).stream()
        .map(CopyReader::fields)
        .toList();
  }

  private static JsonObject fields(Row row) {
    JsonObject fields = new JsonObject();
    for (int i = 0; i < row.size(); i++) {
      Object value = row.getValue(i);
      fields.put(
          row.getColumnName(i),
          value instanceof OffsetDateTime time ? AS_IN_THE_API.format(time) : value);
    }
    return fields;
  }

  private <T> T await(Future<T> work) throws IOException {
    try {
      return work.timeout(TIMEOUT_MINUTES, TimeUnit.MINUTES)
          .toCompletionStage()
          .toCompletableFuture()
          .join();
    } catch (CompletionException e) {
      PostgresException failure = PostgresException.of(requireNonNull(e.getCause()));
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
