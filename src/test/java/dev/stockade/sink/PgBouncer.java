package dev.stockade.sink;

import dev.stockade.os.SearchPath;
import dev.stockade.testkit.Child;
import dev.stockade.testkit.Ports;
import dev.stockade.testkit.PostgresServer;
import dev.stockade.testkit.PostgresServer.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A real PgBouncer in front of one database. Each transaction may get another session. */
final class PgBouncer implements AutoCloseable {
  private final int port = Ports.free();
  private final Database database;
  private final Child process;

  PgBouncer(Database database, String poolMode) throws IOException {
    this.database = database;
    Path folder = Child.scratch("pgbouncer");
    Path users =
        Files.writeString(
            folder.resolve("users"),
            "\"%s\" \"%s\"\n".formatted(PostgresServer.USER, PostgresServer.PASSWORD));
    Path settings =
        Files.writeString(
            folder.resolve("pgbouncer.ini"),
            """
            [databases]
            * = host=%s port=%d
            [pgbouncer]
            listen_addr = %1$s
            listen_port = %d
            unix_socket_dir =
            auth_type = scram-sha-256
            auth_file = %s
            pool_mode = %s
            server_round_robin = 1
            """
                .formatted(Ports.HOST, database.server().port(), port, users, poolMode));
    Path program =
        SearchPath.find("pgbouncer")
            .orElseThrow(() -> new IllegalStateException("./dev test installs pgbouncer"));
    List<String> command = new ArrayList<>(List.of(program.toString(), settings.toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--user=nobody");
    }
    process = new Child(new ProcessBuilder(command));
    process.runsUntil("PgBouncer listens", () -> process.output().contains("process up"));
  }

  String url() {
    return database.url().replace(":" + database.server().port() + "/", ":" + port + "/");
  }

  @Override
  public void close() {
    process.close();
  }
}
