package dev.stockade.testkit;

import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A real PostgreSQL, and a client for it. */
public final class PostgresServer extends PostgresProcess {
  private static PostgresServer shared;

  private final AtomicInteger databases = new AtomicInteger();

  /** One database on a server. */
  public record Database(PostgresServer server, String name) {
    public String url() {
      return server.url(name);
    }

    public PgConnection connect() {
      return PgConnection.connect(
              Loopback.VERTX,
              new PgConnectOptions()
                  .setHost(Loopback.HOST)
                  .setPort(server.port())
                  .setUser(USER)
                  .setPassword(PASSWORD)
                  .setDatabase(name))
          .await();
    }

    /** Runs one statement on a connection of its own. */
    public List<Row> query(String statement, Object... parameters) {
      PgConnection connection = connect();
      try {
        return connection.preparedQuery(statement).execute(Tuple.from(parameters)).await().stream()
            .toList();
      } finally {
        connection.close();
      }
    }

    /** Each row's values, joined by a bar. */
    public List<String> lines(String statement, Object... parameters) {
      return query(statement, parameters).stream()
          .map(
              row ->
                  IntStream.range(0, row.size())
                      .mapToObj(column -> String.valueOf(row.getValue(column)))
                      .collect(Collectors.joining("|")))
          .toList();
    }
  }

  public PostgresServer() {
    // Its files never have to survive the machine.
    super("fsync=off");
  }

  /** One server for all tests that do it no harm. They keep apart by their databases. */
  public static synchronized PostgresServer shared() {
    if (shared == null) {
      shared = new PostgresServer();
    }
    return shared;
  }

  /** An empty database, made with these options of CREATE DATABASE. */
  public Database newDatabase(String... options) {
    Database database = new Database(this, "test" + databases.incrementAndGet());
    new Database(this, "postgres")
        .query("CREATE DATABASE " + database.name + " " + String.join(" ", options));
    return database;
  }

  /** Offers TLS from now on, with a certificate for this address alone. Answers its file. */
  public Path enableTls(String address) {
    Path certificate = data().resolve("server.crt");
    run(
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=test",
        "-addext",
        "subjectAltName=IP:" + address,
        "-keyout",
        data().resolve("server.key").toString(),
        "-out",
        certificate.toString());
    Database main = new Database(this, "postgres");
    main.query("ALTER SYSTEM SET ssl = on");
    main.query("SELECT pg_reload_conf()");
    Wait.until("TLS is on", () -> main.lines("SHOW ssl").equals(List.of("on")));
    return certificate;
  }
}
