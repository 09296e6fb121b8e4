package dev.stockade.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A real PostgreSQL that asks for a password, from PATH or from Debian's folder for it. */
public final class PostgresServer implements AutoCloseable {
  /** It needs percent-encoding in a URL, and has a plus, which does not. */
  public static final String PASSWORD = "hush@hush+1";

  private static final String USER = "tester";
  private static PostgresServer shared;

  private final int port = Loopback.freePort();
  private final AtomicInteger databases = new AtomicInteger();
  private final Path programs = findPrograms();
  // Not under target/, which the server's user may be unable to enter.
  private final Path folder = Path.of(run("mktemp", "-d").strip());
  private final Path data = folder.resolve("data");
  private final Thread cleaner = new Thread(this::destroy);

  /** One database on a server. */
  public record Database(PostgresServer server, String name) {
    public String url() {
      return "postgresql://%s:%s@%s:%d/%s"
          .formatted(USER, PASSWORD.replace("@", "%40"), Loopback.HOST, server.port, name);
    }

    public PgConnection connect() {
      return PgConnection.connect(
              Loopback.VERTX,
              new PgConnectOptions()
                  .setHost(Loopback.HOST)
                  .setPort(server.port)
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
    Runtime.getRuntime().addShutdownHook(cleaner);
    Path passwordFile = write("password", PASSWORD);
    run(
        program("initdb"),
        "--pgdata=" + data,
        "--username=" + USER,
        "--pwfile=" + passwordFile,
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
    restart();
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
    Path certificate = data.resolve("server.crt");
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
        data.resolve("server.key").toString(),
        "-out",
        certificate.toString());
    Database main = new Database(this, "postgres");
    main.query("ALTER SYSTEM SET ssl = on");
    main.query("SELECT pg_reload_conf()");
    Wait.until("TLS is on", () -> main.lines("SHOW ssl").equals(List.of("on")));
    return certificate;
  }

  /** Stops it as a crash would: the next start recovers from the write-ahead log. */
  public void crash() {
    run(program("pg_ctl"), "stop", "--mode=immediate", "--pgdata=" + data);
  }

  /** Starts it again, after a crash, on the same port and files. */
  public void restart() {
    // -F: its files never have to survive the machine.
    String options = "-F -k '' -h " + Loopback.HOST + " -p " + port;
    run(
        program("pg_ctl"),
        "start",
        "--pgdata=" + data,
        "--log=" + folder.resolve("log"),
        "-o",
        options);
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(cleaner);
    destroy();
  }

  // Without Child, whose own shutdown hook would kill the commands.
  private void destroy() {
    String stopAndRemove = "\"$0\" stop --mode=immediate --pgdata=\"$1/data\"; rm -rf \"$1\"";
    try {
      asOwner("sh", "-c", stopAndRemove, program("pg_ctl"), folder.toString())
          .start()
          .onExit()
          .join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Path write(String name, String text) {
    try {
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String program(String name) {
    return programs.resolve(name).toString();
  }

  private static String run(String... command) {
    try (Child child = new Child(asOwner(command))) {
      assertThat(child.awaitExit()).as(child.output()).isZero();
      return child.output();
    }
  }

  /** PostgreSQL refuses to run as root. */
  private static ProcessBuilder asOwner(String... command) {
    boolean root = System.getProperty("user.name").equals("root");
    Stream<String> prefix =
        root
            ? Stream.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
            : Stream.empty();
    return new ProcessBuilder(Stream.concat(prefix, Stream.of(command)).toList())
        .directory(new File("/"));
  }

  private static Path findPrograms() {
    File[] versions = new File("/usr/lib/postgresql").listFiles();
    return Stream.concat(
            Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of),
            Stream.ofNullable(versions).flatMap(Stream::of).map(v -> v.toPath().resolve("bin")))
        .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
        .findFirst()
        .orElseThrow(
            () -> new IllegalStateException("No initdb is on PATH: ./dev test installs it"))
        .toAbsolutePath();
  }
}
