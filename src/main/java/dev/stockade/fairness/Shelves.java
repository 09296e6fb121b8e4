package dev.stockade.fairness;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is available of each item, and what each item uses. */
final class Shelves {
  private final Map<String, Long> available = new HashMap<>();
  private final Map<String, Units> uses = new HashMap<>();

  void create(JsonObject item) {
    uses.put(item.getString("sku"), Units.of(item.getJsonArray("uses", JsonArray.of())));
  }

  long available(String sku) {
    return available.getOrDefault(sku, 0L);
  }

  void add(String sku, long delta) {
    available.merge(sku, delta, Long::sum);
  }

  /** All that a cart takes: its own lines, and what they use. */
  Units needs(Units cart) {
    Map<String, Long> needs = new HashMap<>(cart.bySku());
    cart.bySku()
        .forEach(
            (sku, quantity) ->
                uses.getOrDefault(sku, Units.NONE)
                    .bySku()
                    .forEach((used, each) -> needs.merge(used, quantity * each, Long::sum)));
    return new Units(needs);
  }

  /** One item of which too few are available, if there is any. */
  @Nullable String lacking(Units needs) {
    for (Map.Entry<String, Long> need : needs.bySku().entrySet()) {
      if (need.getValue() > available(need.getKey())) {
        return need.getKey();
      }
    }
    return null;
  }
}
