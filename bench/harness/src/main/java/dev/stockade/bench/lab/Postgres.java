package dev.stockade.bench.lab;

import dev.stockade.testkit.Ports;
import dev.stockade.testkit.PostgresProcess;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A real PostgreSQL with default settings, and a client for it. */
public final class Postgres extends PostgresProcess {
  private static final String DATABASE = "postgres";

  public static Postgres start(Lab lab) {
    Postgres postgres = new Postgres();
    lab.onClose(postgres::close);
    return postgres;
  }

  public String url() {
    return url(DATABASE);
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:postgresql://" + Ports.HOST + ":" + port() + "/" + DATABASE, USER, PASSWORD);
  }
}
