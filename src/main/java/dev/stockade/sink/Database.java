package dev.stockade.sink;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.stockade.inventory.Ids;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.WorkerExecutor;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs transactions on a server that takes writes, each on a worker thread, since only the blocking
 * driver has {@code COPY}. Nothing is set beyond a transaction, so a pooler needs no setting.
 */
final class Database {
  private static final Duration USUAL_PATIENCE = Duration.ofSeconds(50);
  private static final Duration LONGEST_WORK = Duration.ofHours(2);
  // After this much more, the server itself has vanished.
  private static final long GRACE_SECONDS = 10;
  // Statements behind someone's lock must not pile up, nor a sink that hangs keep a row locked.
  // A commit lets Redis delete the sale, so it must survive a crash whatever the server's default.
  private static final String SETTINGS =
      """
      SELECT set_config('statement_timeout', ?, true),
        set_config('idle_in_transaction_session_timeout', '15s', true),
        CASE current_setting('synchronous_commit')
          WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END
      """;

  interface Work<T> {
    T run(Session session) throws SQLException;
  }

  private final Connector connector;
  private final WorkerExecutor workers;
  private final Set<Session> open = ConcurrentHashMap.newKeySet();
  private final Queue<Session> idle = new ConcurrentLinkedQueue<>();
  private volatile @Nullable PostgresException closedBecause;

  /** It connects when it first needs to, with at most one connection for each worker. */
  Database(Vertx vertx, PostgresUrl url, int connections) {
    connector = new Connector(url, SessionTarget.READ_WRITE, LONGEST_WORK);
    workers =
        vertx.createSharedWorkerExecutor(
            "postgres-" + Ids.random(), connections, LONGEST_WORK.toSeconds(), SECONDS);
  }

  <T> Future<T> transaction(Work<T> work) {
    return transaction(USUAL_PATIENCE, work);
  }

  /** It fails with a {@link PostgresException}. */
  <T> Future<T> transaction(Duration patience, Work<T> work) {
    PostgresException closed = closedBecause;
    if (closed != null) {
      return Future.failedFuture(closed);
    }
    long seconds = patience.toSeconds() + GRACE_SECONDS;
    return workers
        .executeBlocking(() -> run(patience, work), false)
        .timeout(seconds, SECONDS)
        .recover(
            cause -> {
              boolean silent = cause instanceof TimeoutException;
              PostgresException failure =
                  silent ? PostgresException.silent(seconds) : PostgresException.of(cause);
              // After a failover, connections can stay open on a server that is now read-only.
              if (silent || failure.sqlState().equals(PostgresException.READ_ONLY)) {
                close(failure);
              }
              return Future.failedFuture(failure);
            });
  }

  void close() {
    close(new PostgresException(PostgresException.CONNECTION_FAILURE, "the sink has disconnected"));
  }

  private void close(PostgresException cause) {
    if (closedBecause == null) {
      closedBecause = cause;
      open.forEach(Session::abort);
      workers.close();
    }
  }

  private <T> T run(Duration patience, Work<T> work) throws SQLException {
    Session session = idle.poll();
    if (session == null) {
      session = connector.connect();
      open.add(session);
    }
    boolean reusable = false;
    try {
      PostgresException closed = closedBecause;
      if (closed != null) {
        throw closed;
      }
      session.query(SETTINGS, patience.toSeconds() + "s");
      T result = work.run(session);
      session.commit();
      reusable = true;
      return result;
    } finally {
      if (reusable) {
        idle.add(session);
      } else {
        open.remove(session);
        session.close();
      }
    }
  }
}
