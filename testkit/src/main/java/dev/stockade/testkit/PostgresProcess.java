package dev.stockade.testkit;

import static java.util.Objects.requireNonNull;

import dev.stockade.os.SearchPath;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A real PostgreSQL that asks for a password, from PATH or from Debian's folder for it. Subclasses
 * add their client.
 */
public class PostgresProcess implements AutoCloseable {
  public static final String USER = "tester";

  /** It needs percent-encoding in a URL, and has a plus, which does not. */
  public static final String PASSWORD = "hush@hush+1";

  private final int port = Ports.free();
  private final Path programs = findPrograms();
  // Not under target/, which the server's user may be unable to enter.
  private final Path folder = Path.of(run("mktemp", "-d"));
  private final Thread cleaner = new Thread(this::destroy);
  private final String options;

  /** Starts one with these settings, such as {@code fsync=off}. */
  public PostgresProcess(String... settings) {
    options =
        Stream.of(settings)
            .map(setting -> " -c " + setting)
            .reduce("-k '' -h " + Ports.HOST + " -p " + port, String::concat);
    Runtime.getRuntime().addShutdownHook(cleaner);
    run(
        program("initdb"),
        "--pgdata=" + data(),
        "--username=" + USER,
        "--pwfile=" + writePassword(),
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
    restart();
  }

  public final int port() {
    return port;
  }

  public final String url(String database) {
    return "postgresql://%s:%s@%s:%d/%s"
        .formatted(USER, PASSWORD.replace("@", "%40"), Ports.HOST, port, database);
  }

  /** Stops it as a crash would: the next start recovers from the write-ahead log. */
  public final void crash() {
    run(program("pg_ctl"), "stop", "--mode=immediate", "--pgdata=" + data());
  }

  /** Starts it again, after a crash, on the same port and files. */
  public final void restart() {
    String log = "--log=" + folder.resolve("log");
    run(program("pg_ctl"), "start", "--pgdata=" + data(), log, "-o", options);
  }

  /** Throws its data away, and follows the server at this URL until it is promoted. */
  public final void becomeStandbyOf(String url) {
    crash();
    run("rm", "-r", data().toString());
    run(
        program("pg_basebackup"),
        "--dbname=" + url,
        "--pgdata=" + data(),
        "--write-recovery-conf",
        "--checkpoint=fast",
        "--no-sync");
    restart();
  }

  @Override
  public void close() {
    Runtime.getRuntime().removeShutdownHook(cleaner);
    destroy();
  }

  protected final Path data() {
    return folder.resolve("data");
  }

  protected final String program(String name) {
    return programs.resolve(name).toString();
  }

  /** Runs a short command as the server's user. */
  protected static String run(String... command) {
    return Child.run(asOwner(command));
  }

  /** PostgreSQL refuses to run as root. */
  protected static ProcessBuilder asOwner(String... command) {
    boolean root = System.getProperty("user.name").equals("root");
    Stream<String> prefix =
        root
            ? Stream.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
            : Stream.empty();
    return new ProcessBuilder(Stream.concat(prefix, Stream.of(command)).toList())
        .directory(new File("/"));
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

  private Path writePassword() {
    try {
      return Files.writeString(folder.resolve("password"), PASSWORD);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  // PATH may have links to only some of the programs.
  private static Path realFolderOf(Path program) {
    try {
      return requireNonNull(program.toRealPath().getParent());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Path findPrograms() {
    Stream<Path> debians =
        Stream.ofNullable(new File("/usr/lib/postgresql").listFiles())
            .flatMap(Stream::of)
            .map(version -> version.toPath().resolve("bin/initdb"))
            .filter(Files::isExecutable);
    return SearchPath.find("initdb")
        .or(debians::findFirst)
        .map(PostgresProcess::realFolderOf)
        .orElseThrow(
            () -> new IllegalStateException("No initdb is on PATH: ./dev test installs it"));
  }
}
