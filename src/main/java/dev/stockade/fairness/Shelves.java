package dev.stockade.fairness;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is available of each item, whether it is paused, and what it uses. */
final class Shelves {
  private final Map<String, Long> available = new HashMap<>();
  private final Map<String, Units> uses = new HashMap<>();

  private final Set<String> paused = new HashSet<>();

  void create(JsonObject item) {
    uses.put(item.getString("sku"), Units.of(item.getJsonArray("uses", JsonArray.of())));
  }

  /** The units that a cart can have now: none of an item that is paused. */
  long onSale(String sku) {
    return isPaused(sku) ? 0 : available.getOrDefault(sku, 0L);
  }

  boolean isPaused(String sku) {
    return paused.contains(sku);
  }

  void setPaused(String sku, boolean isPaused) {
    if (isPaused) {
      paused.add(sku);
    } else {
      paused.remove(sku);
    }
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

  /** One item of which too few are on sale, if there is any. */
  @Nullable String lacking(Units needs) {
    for (Map.Entry<String, Long> need : needs.bySku().entrySet()) {
      if (need.getValue() > onSale(need.getKey())) {
        return need.getKey();
      }
    }
    return null;
  }
}
