package dev.stockade.sink;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.Tuple;
import java.time.Duration;
import java.util.function.Function;

/**
 * Connections to a server that takes writes. All work is in transactions and sets nothing beyond
 * them, since a pooler may give each transaction another session.
 */
final class Database {
  private static final Duration USUAL_PATIENCE = Duration.ofSeconds(50);
  // The driver has no timeout, and would wait for ever on a server that has vanished.
  private static final long GRACE_SECONDS = 10;
  // Statements behind someone's lock must not pile up, nor a sink that hangs keep a row locked.
  private static final String LIMITS =
      "SET LOCAL statement_timeout = '%ds'; SET LOCAL idle_in_transaction_session_timeout = '15s'";

  private final Pool pool;
  private boolean sawReadOnly;

  private Database(Pool pool) {
    this.pool = pool;
  }

  static Future<Database> open(Vertx vertx, PostgresUrl url, int connections) {
    return new Connector(vertx, url, connections)
        .connect(SessionTarget.READ_WRITE)
        .map(Database::new);
  }

  Future<RowSet<Row>> execute(String statement, Tuple parameters) {
    return transaction(client -> client.preparedQuery(statement).execute(parameters));
  }

  <T> Future<T> transaction(Function<SqlClient, Future<T>> work) {
    return transaction(USUAL_PATIENCE, work);
  }

  /** It fails with a {@link PostgresException}. */
  <T> Future<T> transaction(Duration patience, Function<SqlClient, Future<T>> work) {
    String limits = LIMITS.formatted(patience.toSeconds());
    return pool.<T>withTransaction(
            client -> client.query(limits).execute().compose(set -> work.apply(client)))
        .timeout(patience.toSeconds() + GRACE_SECONDS, SECONDS)
        .recover(
            cause -> {
              PostgresException failure = PostgresException.of(cause);
              sawReadOnly |= failure.sqlState().equals(PostgresException.READ_ONLY);
              return Future.failedFuture(failure);
            });
  }

  /**
   * After a failover, connections can stay open on a server that is now read-only. Where a name has
   * moved, only some of them do, so one refused write condemns them all.
   */
  Future<Void> requireWritable(SqlClient transaction) {
    return sawReadOnly
        ? Future.failedFuture(PostgresException.wrongServer("the server is read-only"))
        : Connector.require(transaction, SessionTarget.READ_WRITE);
  }

  void close() {
    pool.close();
  }
}
