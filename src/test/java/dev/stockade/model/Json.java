package dev.stockade.model;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The contract's ways with lines and times. */
final class Json {
  private static final DateTimeFormatter UTC_MILLIS =
      new DateTimeFormatterBuilder().appendInstant(3).toFormatter();

  private Json() {}

  static List<JsonObject> items(JsonObject body) {
    return objects(body, "items");
  }

  static Map<String, Long> cart(JsonObject body) {
    return units(body, "items");
  }

  /** Its cart, and then any alternatives. */
  static List<Map<String, Long>> carts(JsonObject body) {
    Stream<Object> alternatives = body.getJsonArray("alternatives", JsonArray.of()).stream();
    return Stream.concat(Stream.of(body.getValue("items")), alternatives)
        .map(lines -> cart(JsonObject.of("items", lines)))
        .toList();
  }

  static List<String> texts(JsonObject body, String member) {
    return body.getJsonArray(member, JsonArray.of()).stream().map(String.class::cast).toList();
  }

  /** Units by SKU, in the order first named. */
  static Map<String, Long> units(JsonObject body, String member) {
    Map<String, Long> units = new LinkedHashMap<>();
    objects(body, member)
        .forEach(
            line -> units.merge(line.getString("sku"), line.getLong("quantity", 1L), Long::sum));
    return units;
  }

  static JsonArray lines(Map<String, Long> units) {
    return array(
        units.keySet().stream().map(sku -> JsonObject.of("sku", sku, "quantity", units.get(sku))));
  }

  /** The units that one cart has and another lacks. */
  static Map<String, Long> surplus(Map<String, Long> cart, Map<String, Long> other) {
    Map<String, Long> surplus = new LinkedHashMap<>(cart);
    surplus.replaceAll((sku, quantity) -> quantity - other.getOrDefault(sku, 0L));
    surplus.values().removeIf(quantity -> quantity <= 0);
    return surplus;
  }

  static long total(Map<String, Long> cart) {
    return cart.values().stream().mapToLong(Long::longValue).sum();
  }

  static JsonObject withItemsReversed(JsonObject body) {
    List<JsonObject> items = new ArrayList<>(items(body));
    Collections.reverse(items);
    return body.copy().put("items", new JsonArray(items));
  }

  static JsonArray array(Stream<JsonObject> objects) {
    return new JsonArray(objects.toList());
  }

  static String time(Instant time) {
    return time == null ? null : UTC_MILLIS.format(time);
  }

  private static List<JsonObject> objects(JsonObject body, String member) {
    return body.getJsonArray(member, JsonArray.of()).stream().map(JsonObject.class::cast).toList();
  }
}
