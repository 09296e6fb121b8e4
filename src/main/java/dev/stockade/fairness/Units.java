package dev.stockade.fairness;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.Map;

/** So many of each of some items. */
record Units(Map<String, Long> bySku) {
  static final Units NONE = new Units(Map.of());

  Units {
    bySku = Map.copyOf(bySku);
  }

  static Units of(JsonArray lines) {
    Map<String, Long> bySku = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      JsonObject line = lines.getJsonObject(i);
      bySku.merge(line.getString("sku"), line.getLong("quantity"), Long::sum);
    }
    return new Units(bySku);
  }

  /** Those that the other lacks. */
  Units beyond(Units other) {
    Map<String, Long> more = new HashMap<>(bySku);
    more.replaceAll((sku, quantity) -> quantity - other.bySku.getOrDefault(sku, 0L));
    more.values().removeIf(quantity -> quantity <= 0);
    return new Units(more);
  }

  boolean isEmpty() {
    return bySku.isEmpty();
  }

  long total() {
    return bySku.values().stream().mapToLong(Long::longValue).sum();
  }
}
