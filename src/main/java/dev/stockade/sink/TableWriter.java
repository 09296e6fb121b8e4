package dev.stockade.sink;

import static java.util.stream.Collectors.joining;

import dev.stockade.json.Times;
import dev.stockade.store.feed.Bookmark;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How values of one type become rows of a table whose key begins with the sale. */
final class TableWriter<T> {
  /**
   * @param value as {@link BinaryCopy#field} takes it. Only {@link #insert} takes a Buffer.
   * @param merge what {@link #upsert} makes of the {@code stored} and the {@code excluded} row
   */
  record Column<T>(String name, Function<T, @Nullable Object> value, String merge) {
    Column(String name, Function<T, @Nullable Object> value) {
      this(name, value, "excluded." + name);
    }
  }

  private final List<Column<T>> columns;
  private final String copy;
  private final String upsert;

  /** The key is the part of the primary key that follows the sale. */
  TableWriter(String name, String key, List<Column<T>> columns) {
    this.columns = columns;
    String names = columns.stream().map(Column::name).collect(joining(", "));
    copy = "COPY %s (sale, sale_created_at, %s) FROM STDIN (FORMAT binary)".formatted(name, names);
    upsert =
        """
        INSERT INTO %1$s AS stored (sale, sale_created_at, %2$s)
        SELECT ?, ?, %2$s FROM json_populate_recordset(NULL::%1$s, ?::json)
        ON CONFLICT (sale, sale_created_at, %3$s) DO UPDATE SET (%2$s) = ROW (%4$s)
        """
            .formatted(
                name, names, key, columns.stream().map(Column::merge).collect(joining(", ")));
  }

  /** Adds rows that cannot be there yet. */
  void insert(Session session, Bookmark sale, Collection<? extends T> rows) throws SQLException {
    if (rows.isEmpty()) {
      return;
    }
    BinaryCopy out = session.copyIn(copy);
    for (T row : rows) {
      writeRow(out, sale, row);
    }
    out.end();
  }

  /** Adds or replaces rows, at several times the cost of {@link #insert}. */
  void upsert(Session session, Bookmark sale, Collection<? extends T> rows) throws SQLException {
    if (rows.isEmpty()) {
      return;
    }
    JsonArray json = new JsonArray();
    for (T row : rows) {
      JsonObject fields = new JsonObject();
      for (Column<T> column : columns) {
        Object value = column.value.apply(row);
        if (value != null) {
          fields.put(column.name, value instanceof Instant time ? Times.format(time) : value);
        }
      }
      json.add(fields);
    }
    session.update(upsert, sale.sale(), sale.saleCreatedAt(), json.encode());
  }

  private void writeRow(BinaryCopy out, Bookmark sale, T row) throws SQLException {
    out.beginRow(2 + columns.size());
    out.field(sale.sale());
    out.field(sale.saleCreatedAt());
    for (Column<T> column : columns) {
      out.field(column.value.apply(row));
    }
  }
}
