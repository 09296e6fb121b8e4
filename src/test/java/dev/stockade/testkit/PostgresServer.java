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

  /** Another server, which follows this one until it is promoted. */
  public PostgresServer startStandby() {
    PostgresServer standby = new PostgresServer();
    standby.becomeStandbyOf(url("postgres"));
    return standby;
  }

  /** Changes a setting for all sessions, open ones too. */
  public void set(String name, String value) {
    Database main = new Database(this, "postgres");
    main.query("ALTER SYSTEM SET %s = '%s'".formatted(name, value));
    main.query("SELECT pg_reload_conf()");
    Wait.until(name + " is set", () -> main.lines("SHOW " + name).equals(List.of(value)));
  }

  /** Offers TLS from now on, with a certificate for this address alone. Answers its file. */
  public Path enableTls(String address) {
    Path certificate = newCertificate("server", "test", "subjectAltName=IP:" + address);
    set("ssl", "on");
    return certificate;
  }

  /** Makes a role that logs in by certificate alone. Answers the URL's parameters for that. */
  public String newCertifiedRole(String role) {
    Path certificate = newCertificate(role, role, "extendedKeyUsage=clientAuth");
    String rules = data().resolve("pg_hba.conf").toString();
    run(
        "sh",
        "-c",
        "printf '%s\\n' \"$1\" \"$(cat \"$0\")\" >\"$0\"",
        rules,
        "hostssl all " + role + " all cert");
    new Database(this, "postgres").query("CREATE ROLE " + role + " SUPERUSER LOGIN");
    set("ssl_ca_file", certificate.toString());
    return "sslcert=" + certificate + "&sslkey=" + data().resolve(role + ".key");
  }

  private Path newCertificate(String file, String name, String extension) {
    Path certificate = data().resolve(file + ".crt");
    run(
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "rsa:2048",
        "-nodes",
        "-subj",
        "/CN=" + name,
        "-addext",
        extension,
        "-keyout",
        data().resolve(file + ".key").toString(),
        "-out",
        certificate.toString());
    return certificate;
  }
}
