package dev.stockade.sink;

import io.vertx.core.json.Json;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** How a sale's copy differs from Redis, at the event that the copy had reached. */
public final class Findings {
  private static final int MOST_LISTED = 1_000;
  private static final int MOST_QUOTED = 300;

  private final long seq;
  private final List<String> listed = new ArrayList<>();
  private long count;

  Findings(long seq) {
    this.seq = seq;
  }

  void add(String difference) {
    if (++count <= MOST_LISTED) {
      listed.add(difference);
    }
  }

  /** Adds a difference for each of these fields that the two disagree on. */
  void compare(String subject, Collection<String> fields, JsonObject row, JsonObject expected) {
    fields.forEach(field -> compare(subject, field, row.getValue(field), expected.getValue(field)));
  }

  /** Of two objects it names the members that differ. */
  void compare(
      String subject, String field, @Nullable Object inPostgres, @Nullable Object inRedis) {
    if (Objects.equals(widened(inPostgres), widened(inRedis))) {
      return;
    }
    if (inPostgres instanceof JsonObject row && inRedis instanceof JsonObject expected) {
      Set<String> members = new TreeSet<>(row.fieldNames());
      members.addAll(expected.fieldNames());
      for (String member : members) {
        compare(subject, field + "." + member, row.getValue(member), expected.getValue(member));
      }
    } else {
      add(
          "%s: %s is %s in PostgreSQL, but %s in Redis"
              .formatted(subject, field, quote(inPostgres), quote(inRedis)));
    }
  }

  /** Matches two lists of items by SKU, and compares these fields of each pair. */
  void compareItems(
      String subject, List<String> fields, List<JsonObject> rows, Collection<JsonObject> expected) {
    Map<String, JsonObject> unmatched = new TreeMap<>();
    rows.forEach(row -> unmatched.put(row.getString("sku"), row));
    for (JsonObject item : expected) {
      JsonObject row = unmatched.remove(item.getString("sku"));
      String named = "item " + Json.encode(item.getString("sku"));
      if (row == null) {
        add(subject + ": " + named + " is missing from PostgreSQL");
      } else {
        compare(subject + ", " + named, fields, row, item);
      }
    }
    for (String sku : unmatched.keySet()) {
      add(subject + ": item " + Json.encode(sku) + " is only in PostgreSQL");
    }
  }

  public long seq() {
    return seq;
  }

  public long count() {
    return count;
  }

  /** The first differences, a line of text for each. */
  public List<String> listed() {
    return List.copyOf(listed);
  }

  private static String quote(@Nullable Object value) {
    String json = Json.encode(value);
    return json.length() <= MOST_QUOTED ? json : json.substring(0, MOST_QUOTED) + "…";
  }

  private static @Nullable Object widened(@Nullable Object value) {
    return value instanceof Integer small ? Long.valueOf(small) : value;
  }
}
