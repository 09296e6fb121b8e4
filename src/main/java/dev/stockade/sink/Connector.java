package dev.stockade.sink;

import static java.util.Objects.requireNonNull;

import io.vertx.core.json.JsonObject;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.postgresql.Driver;
import org.postgresql.PGProperty;

/**
 * Connects to the first of a URL's servers that will do, and from then on to that one. It blocks.
 */
final class Connector {
  private static final String ROLE =
      "SELECT current_setting('transaction_read_only')::boolean AS read_only, pg_is_in_recovery() AS standby";

  private final PostgresUrl url;
  private final SessionTarget target;
  private final Duration patience;
  private volatile List<String> addresses;

  /** A session waits for an answer for as long as {@code patience}. */
  Connector(PostgresUrl url, SessionTarget target, Duration patience) {
    this.patience = patience;
    this.url = url;
    this.target = target;
    addresses = url.addresses();
  }

  /** It fails with a {@link PostgresException} that says what is wrong with each server. */
  Session connect() {
    List<PostgresException> failures = new ArrayList<>();
    for (String address : addresses) {
      try {
        Session session = connect(address);
        addresses = List.of(address);
        return session;
      } catch (SQLException | PostgresException e) {
        PostgresException failure =
            PostgresException.hasCause(e, SocketTimeoutException.class)
                ? PostgresException.silent(url.connectSeconds())
                : PostgresException.of(e);
        failures.add(url.addresses().size() == 1 ? failure : failure.at(address));
      }
    }
    if (target == SessionTarget.PREFER_STANDBY) {
      return new Connector(url, SessionTarget.ANY, patience).connect();
    }
    throw failures.stream().reduce(PostgresException::and).orElseThrow();
  }

  /** Fails unless the server is, or still is, of that kind. */
  static void require(Session session, SessionTarget target) throws SQLException {
    JsonObject role = session.firstRow(ROLE);
    String objection = target.objection(role.getBoolean("read_only"), role.getBoolean("standby"));
    if (objection != null) {
      throw new PostgresException(PostgresException.READ_ONLY, objection);
    }
  }

  private Session connect(String address) throws SQLException {
    Connection connection =
        new Driver().connect("jdbc:postgresql://" + address + "/", properties());
    Session session = new Session(requireNonNull(connection));
    try {
      require(session, target);
      session.commit();
      connection.setNetworkTimeout(Runnable::run, (int) patience.toMillis());
      return session;
    } catch (SQLException | PostgresException e) {
      session.close();
      throw e;
    }
  }

  private Properties properties() {
    Properties driver = url.properties();
    PGProperty.CONNECT_TIMEOUT.set(driver, url.connectSeconds());
    PGProperty.SOCKET_TIMEOUT.set(driver, url.connectSeconds());
    PGProperty.SSL_RESPONSE_TIMEOUT.set(driver, 1_000 * url.connectSeconds());
    PGProperty.TCP_KEEP_ALIVE.set(driver, true);
    PGProperty.GSS_ENC_MODE.set(driver, "disable");
    // These two leave no prepared statement and no setting behind in a pooler's session.
    PGProperty.PREPARE_THRESHOLD.set(driver, 0);
    PGProperty.ASSUME_MIN_SERVER_VERSION.set(driver, "13");
    return driver;
  }
}
