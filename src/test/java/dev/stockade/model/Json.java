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
    return body.getJsonArray("items", JsonArray.of()).stream().map(JsonObject.class::cast).toList();
  }

  /** Units by SKU, in the order first named. */
  static Map<String, Long> cart(JsonObject body) {
    Map<String, Long> cart = new LinkedHashMap<>();
    items(body)
        .forEach(
            line -> cart.merge(line.getString("sku"), line.getLong("quantity", 1L), Long::sum));
    return cart;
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
}
