package dev.stockade.sink;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.follow.RetryLog;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.postgresql.util.PSQLException;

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
    List<Throwable> causes = causes(failure).toList();
    for (Throwable cause : causes) {
      if (cause instanceof PSQLException driver && driver.getServerErrorMessage() != null) {
        String state = requireNonNullElse(driver.getSQLState(), CONNECTION_FAILURE);
        return new PostgresException(
            state, driver.getServerErrorMessage().getMessage() + " (" + state + ")");
      }
    }
    // The driver's own message is often general, with the reason in the root cause.
    String message = RetryLog.describe(failure);
    String reason = RetryLog.describe(causes.get(causes.size() - 1));
    String whole = message.contains(reason) ? message : message + " (" + reason + ")";
    // The driver has no type for these.
    boolean tls =
        whole.contains("SSL") || whole.contains("PostgresTls") || whole.contains("verified");
    return new PostgresException(tls ? TLS_FAILURE : CONNECTION_FAILURE, whole);
  }

  static boolean hasCause(Throwable failure, Class<? extends Throwable> type) {
    return causes(failure).anyMatch(type::isInstance);
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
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
