package dev.stockade.bench.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.testkit.Ports;
import dev.stockade.testkit.PostgresProcess;
import dev.stockade.testkit.Wait;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A real PostgreSQL, and a client for it. */
public final class Postgres extends PostgresProcess implements Store {
  private static final String DATABASE = "postgres";

  /** Every commit is flushed here and on a replica before it is acknowledged. */
  public static final String SYNCHRONOUS_REPLICA = "synchronous_standby_names=walreceiver";

  private final String[] settings;

  private Postgres(String... settings) {
    super(settings);
    this.settings = settings;
  }

  /** With default settings, but for these. */
  public static Postgres start(Lab lab, String... settings) {
    Postgres postgres = new Postgres(settings);
    lab.onClose(postgres::close);
    return postgres;
  }

  /** One with the tables of the SKIP LOCKED peer. */
  public static Postgres forSelling(Lab lab, String... settings) {
    Postgres postgres = start(lab, settings);
    String schema = Unchecked.get(() -> Files.readString(Path.of("bench/sql/skip-locked.sql")));
    // It has no replica yet.
    postgres.execute("SET synchronous_commit = local; " + schema);
    return postgres;
  }

  /** The URL of whichever of these servers answers on that port. */
  static String urlAt(int port) {
    return "postgresql://%s:%s@%s:%d/%s"
        .formatted(USER, URLEncoder.encode(PASSWORD, UTF_8), Ports.HOST, port, DATABASE);
  }

  public String url() {
    return url(DATABASE);
  }

  public void execute(String sql) {
    Unchecked.run(
        () -> {
          try (Connection connection = connect();
              Statement statement = connection.createStatement()) {
            statement.execute(sql);
          }
        });
  }

  public long number(String query) {
    return Unchecked.get(
        () -> {
          try (Connection connection = connect()) {
            return number(connection, query);
          }
        });
  }

  public static long number(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getLong(1);
    }
  }

  @Override
  public void flush() {
    execute("TRUNCATE units, purchases, events");
  }

  @Override
  public Postgres newReplica(Lab lab, int masterPort) {
    Postgres replica = start(lab, settings);
    replica.becomeStandbyOf(urlAt(masterPort));
    return replica;
  }

  @Override
  public void awaitReplica() {
    String caughtUp =
        "SELECT count(*) FROM pg_stat_replication WHERE sync_state = 'sync' AND replay_lsn >= pg_current_wal_flush_lsn()";
    Wait.until("its replica has caught up", () -> number(caughtUp) > 0);
  }

  @Override
  public void promote() {
    execute("SELECT pg_promote()");
  }

  @Override
  public void kill() {
    crash();
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://" + Ports.HOST + ":" + port() + "/" + DATABASE, USER, PASSWORD);
  }
}
