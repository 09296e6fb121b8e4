package dev.stockade.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stockade.json.Times;
import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** One connection to PostgreSQL. Every call blocks. */
final class Session implements AutoCloseable {
  private final Connection connection;

  Session(Connection connection) throws SQLException {
    this.connection = connection;
    // A pooler may give each transaction another session, so nothing runs outside of one.
    connection.setAutoCommit(false);
  }

  /** A statement from the {@code sql/} resources. */
  static String load(String name) {
    try (InputStream file = Session.class.getResourceAsStream("/sql/" + name + ".sql")) {
      return new String(requireNonNull(file, name).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The rows, with times and JSON as the API would show them. */
  List<JsonObject> query(String sql, @Nullable Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet result = bind(statement, parameters).executeQuery()) {
      ResultSetMetaData columns = result.getMetaData();
      List<JsonObject> rows = new ArrayList<>();
      while (result.next()) {
        JsonObject row = new JsonObject();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
          row.put(columns.getColumnLabel(i), value(result, i, columns.getColumnTypeName(i)));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  JsonObject firstRow(String sql, @Nullable Object... parameters) throws SQLException {
    return query(sql, parameters).get(0);
  }

  /** Answers how many rows it changed. */
  int update(String sql, @Nullable Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return bind(statement, parameters).executeUpdate();
    }
  }

  BinaryCopy copyIn(String sql) throws SQLException {
    return new BinaryCopy(connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql));
  }

  void commit() throws SQLException {
    connection.commit();
  }

  /** It rolls back what was not committed. */
  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw PostgresException.of(e);
    }
  }

  /** As {@link #close}, for a session that another thread may be using. It does not wait. */
  void abort() {
    try {
      connection.abort(ForkJoinPool.commonPool());
    } catch (SQLException e) {
      throw PostgresException.of(e);
    }
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      Object value = parameters[i];
      statement.setObject(
          i + 1, value instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : value);
    }
    return statement;
  }

  private static @Nullable Object value(ResultSet row, int column, String type)
      throws SQLException {
    if (row.getString(column) == null) {
      return null;
    }
    return switch (type) {
      case "timestamptz" -> Times.format(row.getObject(column, OffsetDateTime.class).toInstant());
      case "json", "jsonb" -> Json.decodeValue(row.getString(column));
      default -> row.getObject(column);
    };
  }
}
