package dev.stockade.sink;

import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.json.JsonObject;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds out whether a sink could use a database. It changes nothing there. */
public final class PostgresCheck {
  private static final int OLDEST_SERVER = 13;
  private static final String RIGHTS = Session.load("check-rights");

  public enum Level {
    OK,
    WARNING,
    /** A sink could not copy. */
    FAILURE
  }

  /** Both texts are sentences, without the password. Only what is {@code OK} has no remedy. */
  public record Finding(Level level, String text, @Nullable String remedy) {}

  private final List<Finding> findings = new ArrayList<>();

  private PostgresCheck() {}

  /** It never fails: whatever goes wrong is a finding. */
  public static Future<List<Finding>> run(StoreContext store, PostgresUrl url) {
    return Installation.read(store).transform(read -> run(store.vertx(), url, read.result()));
  }

  /** The installation is null if Redis did not answer. */
  static Future<List<Finding>> run(
      Vertx vertx, PostgresUrl url, @Nullable Installation installation) {
    PostgresCheck check = new PostgresCheck();
    Database database = new Database(vertx, url, 1);
    return database
        .transaction(session -> check.inspect(url, session, installation))
        .onComplete(any -> database.close())
        .onFailure(
            cause -> {
              PostgresException failure = PostgresException.of(cause);
              check.failure(
                  "Cannot use " + url + ": " + failure.getMessage() + ".",
                  remedyFor(failure.sqlState()));
            })
        .transform(any -> Future.succeededFuture(List.copyOf(check.findings)));
  }

  private PostgresCheck inspect(
      PostgresUrl url, Session session, @Nullable Installation installation) throws SQLException {
    ok(url + " answers, and takes writes.");
    judge(session.firstRow(RIGHTS));
    int version = Schema.version(session);
    judgeSchema(version);
    if (version > 0) {
      judgeOwner(session, installation);
    }
    return this;
  }

  private void judgeOwner(Session session, @Nullable Installation installation)
      throws SQLException {
    Schema.Identity stored = Schema.identity(session);
    if (installation == null) {
      warning(
          "The database may belong to another installation, but Redis could not be asked.",
          "Run this again once Redis answers.");
    } else if (!installation.mayUse(session, stored)) {
      failure(
          "The database belongs to another installation.",
          "Correct --redis and --key-prefix, or use a database of its own. If Redis has lost its"
              + " data for good, start the sink with --take-over-from="
              + stored.owner());
    }
  }

  private void judge(JsonObject server) {
    int version = server.getInteger("server_version");
    if (version < OLDEST_SERVER) {
      failure(
          "The server is PostgreSQL " + version + ".",
          "Use PostgreSQL " + OLDEST_SERVER + " or later.");
    }
    if (!server.getBoolean("may_write")) {
      failure(
          "The role may not create or write the tables of the schema stockade.",
          "Make it their owner. In a new database, run: CREATE SCHEMA stockade AUTHORIZATION "
              + server.getString("role"));
    }
  }

  private void judgeSchema(int version) {
    if (version == 0) {
      ok("The tables do not exist yet. A sink creates them.");
    } else if (version == Schema.VERSION) {
      ok("The schema has the current version, " + version + ".");
    } else {
      warning(
          "The schema has version %d, and this Stockade writes %d."
              .formatted(version, Schema.VERSION),
          "Stop the old sink, and start this version's under the role that owns the tables. It"
              + " upgrades the schema.");
    }
  }

  private static String remedyFor(String sqlState) {
    return switch (sqlState) {
      case PostgresException.CONNECTION_FAILURE ->
          "Check the host and the port, and that firewalls and NetworkPolicies allow them.";
      case PostgresException.TLS_FAILURE ->
          "Check sslmode, sslrootcert, sslcert and sslkey, and that the server's certificate names this host.";
      case PostgresException.READ_ONLY ->
          "Name the primary, or list every server: postgresql://user@one:5432,two:5432/database";
      case PostgresException.UNFIT_SCHEMA ->
          "Use a database with the encoding UTF8, and a Stockade as new as the last sink there.";
      case "28P01" -> "Check the role and its password, with any punctuation percent-encoded.";
      case "28000" ->
          "Allow the role in pg_hba.conf, and give sslcert and sslkey if that asks for them.";
      case "3D000" -> "Create the database, with the encoding UTF8.";
      case "42501" -> "Make the role the owner of the schema stockade and its tables.";
      case "53300" -> "Allow more connections: each sink takes five.";
      default ->
          "See the log of the server, or of its pooler, which must pool sessions or transactions.";
    };
  }

  private void ok(String text) {
    findings.add(new Finding(Level.OK, text, null));
  }

  private void warning(String text, String remedy) {
    findings.add(new Finding(Level.WARNING, text, remedy));
  }

  private void failure(String text, String remedy) {
    findings.add(new Finding(Level.FAILURE, text, remedy));
  }
}
