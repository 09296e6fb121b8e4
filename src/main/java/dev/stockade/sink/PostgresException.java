package dev.stockade.sink;

import dev.stockade.follow.RetryLog;
import io.vertx.pgclient.PgException;

/** A failure whose message may be logged: it lacks PostgreSQL's detail, which can quote a row. */
final class PostgresException extends RuntimeException {
  static final String CONNECTION_FAILURE = "08006";
  static final String READ_ONLY = "25006";
  static final String UNDEFINED_COLUMN = "42703";
  static final String UNDEFINED_TABLE = "42P01";
  // Not PostgreSQL's own: it has none for these.
  static final String TLS_FAILURE = "tls";
  static final String UNFIT_SCHEMA = "schema";

  private final String sqlState;

  PostgresException(String sqlState, String message) {
    super(message, null, false, false);
    this.sqlState = sqlState;
  }

  static PostgresException of(Throwable failure) {
    if (failure instanceof PostgresException known) {
      return known;
    }
    if (failure instanceof PgException error) {
      return new PostgresException(
          error.getSqlState(), error.getErrorMessage() + " (" + error.getSqlState() + ")");
    }
    String message = RetryLog.describe(failure);
    // The driver has no type for these, and keeps the reason in the cause.
    if (message.contains("SSL")) {
      Throwable reason = failure.getCause();
      return new PostgresException(
          TLS_FAILURE, reason == null ? message : message + ": " + RetryLog.describe(reason));
    }
    return new PostgresException(CONNECTION_FAILURE, message);
  }

  static PostgresException wrongServer(String objection) {
    return new PostgresException(READ_ONLY, objection);
  }

  static PostgresException silent(long seconds) {
    return new PostgresException(CONNECTION_FAILURE, "no answer within " + seconds + " s");
  }

  String sqlState() {
    return sqlState;
  }

  PostgresException at(String address) {
    return new PostgresException(sqlState, address + ": " + getMessage());
  }

  /** Both failures, in the state of the one that says more: a server that answered. */
  PostgresException and(PostgresException later) {
    return new PostgresException(
        sqlState.equals(CONNECTION_FAILURE) ? later.sqlState : sqlState,
        getMessage() + "; " + later.getMessage());
  }
}
