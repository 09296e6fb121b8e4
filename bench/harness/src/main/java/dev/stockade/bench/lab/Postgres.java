package dev.stockade.bench.lab;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** A real PostgreSQL with its default settings, on a free port. */
public record Postgres(int port) {
  public static Postgres start(Lab lab) {
    // Not in the lab's folder, which another user cannot enter.
    String data = Child.output(asOwner("mktemp", "-d"));
    lab.onClose(() -> Child.output(List.of("rm", "-rf", data)));
    Child.output(
        asOwner(
            "initdb",
            "--pgdata=" + data,
            "--username=bench",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync"));
    int port = Lab.freePort();
    String options = "-h " + Lab.HOST + " -p " + port + " -k " + data;
    Child.output(
        asOwner(
            "pg_ctl",
            "start",
            "--wait",
            "--pgdata=" + data,
            "--log=" + data + "/log",
            "-o",
            options));
    lab.onClose(
        () -> Child.output(asOwner("pg_ctl", "stop", "--mode=immediate", "--pgdata=" + data)));
    return new Postgres(port);
  }

  /** PostgreSQL refuses to run as root. */
  private static List<String> asOwner(String... command) {
    boolean root = System.getProperty("user.name").equals("root");
    Stream<String> prefix = root ? Stream.of("runuser", "-u", "nobody", "--") : Stream.empty();
    return Stream.concat(prefix, Stream.of(command)).toList();
  }

  public String url() {
    return "postgresql://bench@" + Lab.HOST + ":" + port + "/postgres";
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://" + Lab.HOST + ":" + port + "/postgres?user=bench");
  }
}
