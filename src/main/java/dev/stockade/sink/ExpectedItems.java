package dev.stockade.sink;

import static java.util.Objects.requireNonNull;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a sale's items should come to. The sink adds up what each event moved, so this goes another
 * way: from the stock that was put in, and from each purchase as it ended up.
 */
final class ExpectedItems {
  static final List<String> COUNTS = List.of("stock", "available", "held", "sold");
  static final List<String> SETTINGS = List.of("limitPerBuyer", "name", "paused", "capacityOnly");

  private final Map<String, JsonObject> bySku = new LinkedHashMap<>();

  static List<JsonObject> listed(JsonObject owner, String field) {
    return owner.getJsonArray(field).stream().map(JsonObject.class::cast).toList();
  }

  void create(JsonObject definition) {
    String sku = definition.getString("sku");
    JsonObject item =
        JsonObject.of("sku", sku, "wanted", 0L, "paused", false, "capacityOnly", false);
    COUNTS.forEach(count -> item.put(count, 0L));
    bySku.put(sku, item.put("uses", definition.getJsonArray("uses", JsonArray.of())));
    change(definition);
  }

  /** Sets the fields that the change names. */
  void change(JsonObject change) {
    SETTINGS.stream()
        .filter(change::containsKey)
        .forEach(field -> item(change).put(field, change.getValue(field)));
  }

  void restock(JsonObject change, long units) {
    add(item(change), "stock", units);
    add(item(change), "available", units);
  }

  /** Takes each purchase once. */
  void count(JsonObject purchase) {
    String status = purchase.getString("status");
    for (JsonObject line : listed(purchase, "items")) {
      count(item(line), status, line, 1);
      for (JsonObject use : listed(item(line), "uses")) {
        count(item(use), status, line, use.getLong("quantity"));
      }
    }
  }

  Collection<JsonObject> all() {
    return bySku.values();
  }

  JsonObject totals() {
    JsonObject totals = new JsonObject();
    for (String count : COUNTS) {
      totals.put(count, all().stream().mapToLong(item -> item.getLong(count)).sum());
    }
    return totals;
  }

  private static void count(JsonObject item, String status, JsonObject line, long each) {
    long kept = each * (line.getLong("quantity") - line.getLong("refunded"));
    long writtenOff = each * (line.getLong("refunded") - line.getLong("restocked"));
    long held = status.equals("held") ? kept : 0;
    long sold = status.equals("confirmed") ? kept : 0;
    add(item, "wanted", status.equals("waiting") ? kept : 0);
    add(item, "held", held);
    add(item, "sold", sold);
    add(item, "available", -held - sold - writtenOff);
    add(item, "stock", -writtenOff);
  }

  private JsonObject item(JsonObject naming) {
    return requireNonNull(bySku.get(naming.getString("sku")), "The feed names an unknown item");
  }

  private static void add(JsonObject item, String count, long units) {
    item.put(count, item.getLong(count) + units);
  }
}
