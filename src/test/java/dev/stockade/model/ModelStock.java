package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** A sale's items. It keeps no counters: each is added up from the purchases when asked for. */
final class ModelStock {
  private static final long MOST_STOCK = 1_000_000_000_000L;

  private final List<ModelPurchase> purchases;
  private final Map<String, Long> supplied = new LinkedHashMap<>();
  private final Map<String, Long> limits = new HashMap<>();
  private final Map<String, Map<String, Long>> uses = new HashMap<>();

  ModelStock(List<ModelPurchase> purchases) {
    this.purchases = purchases;
  }

  /** An item of a definition, with every default filled in. */
  static JsonObject defined(JsonObject item) {
    return JsonObject.of("limitPerBuyer", null)
        .mergeIn(item)
        .put("uses", Json.lines(Json.units(item, "uses")));
  }

  Set<String> skus() {
    return supplied.keySet();
  }

  Long limit(String sku) {
    return limits.get(sku);
  }

  void create(JsonObject item, long stock) {
    String sku = item.getString("sku");
    supplied.put(sku, stock);
    limits.put(sku, item.getLong("limitPerBuyer"));
    uses.put(sku, Json.units(item, "uses"));
  }

  /** Answers whether any limit is now another. */
  boolean changeLimits(List<JsonObject> items) {
    Map<String, Long> before = new HashMap<>(limits);
    items.forEach(item -> limits.put(item.getString("sku"), item.getLong("limitPerBuyer")));
    return !limits.equals(before);
  }

  /** Answers the lines of the event. */
  JsonArray change(List<JsonObject> lines) {
    checkChange(lines);
    JsonArray applied = new JsonArray();
    for (JsonObject line : lines) {
      String sku = line.getString("sku");
      long delta = line.getLong("delta");
      JsonObject entry =
          JsonObject.of("sku", sku, "delta", delta, "created", !supplied.containsKey(sku));
      if (!supplied.containsKey(sku)) {
        create(line, delta);
        applied.add(entry.put("limitPerBuyer", limit(sku)).put("uses", Json.lines(uses.get(sku))));
      } else if (delta != 0) {
        supplied.merge(sku, delta, Long::sum);
        applied.add(entry);
      }
    }
    return applied;
  }

  /** All that a cart takes: its own lines, and what they use. */
  Map<String, Long> needs(Map<String, Long> cart) {
    Map<String, Long> needs = new LinkedHashMap<>(cart);
    cart.forEach(
        (sku, quantity) ->
            uses.get(sku).forEach((used, each) -> needs.merge(used, quantity * each, Long::sum)));
    return needs;
  }

  boolean has(Map<String, Long> needs) {
    return needs.keySet().stream().allMatch(sku -> needs.get(sku) <= available(sku));
  }

  boolean isSoldOut(Map<String, Long> needs) {
    return needs.keySet().stream().anyMatch(sku -> needs.get(sku) > left(sku));
  }

  long available(String sku) {
    return stock(sku) - units(sku, "held") - units(sku, "confirmed");
  }

  long left(String sku) {
    return available(sku) + units(sku, "held");
  }

  void checkKnown(String sku) {
    if (!supplied.containsKey(sku)) {
      throw new Refused(422, "unknown-sku", JsonObject.of("sku", sku));
    }
  }

  void checkAvailable(Map<String, Long> needs) {
    checkAvailable(needs, isSoldOut(needs) ? "sold-out" : "all-held");
  }

  JsonObject totals() {
    return counts(skus()).put("items", skus().size());
  }

  long obtainable(String sku) {
    Map<String, Long> one = needs(Map.of(sku, 1L));
    return one.keySet().stream()
        .mapToLong(each -> available(each) / one.get(each))
        .min()
        .orElseThrow();
  }

  boolean isSoldOut(String sku) {
    return isSoldOut(needs(Map.of(sku, 1L)));
  }

  JsonObject json(String sku) {
    return counts(List.of(sku))
        .put("sku", sku)
        .put("limitPerBuyer", limit(sku))
        .put("uses", Json.lines(uses.get(sku)))
        .put("wanted", units(sku, "waiting"))
        .put("obtainable", obtainable(sku))
        .put("soldOut", isSoldOut(sku))
        .put("name", null)
        .put("paused", false)
        .put("capacityOnly", false);
  }

  private void checkChange(List<JsonObject> lines) {
    Map<String, Long> removals = new LinkedHashMap<>();
    for (JsonObject line : lines) {
      String sku = line.getString("sku");
      if (line.getBoolean("createOnly", false)) {
        if (supplied.containsKey(sku)) {
          throw new Refused(409, "item-exists", JsonObject.of("sku", sku));
        }
      } else if (!line.getBoolean("create", false)) {
        checkKnown(sku);
      }
      Map<String, Long> named = Json.units(line, "uses");
      boolean changesUses = !named.isEmpty() && !named.equals(uses.getOrDefault(sku, named));
      if (changesUses || stock(sku) + line.getLong("delta") > MOST_STOCK) {
        throw new Refused(400, "invalid-request");
      }
      removals.put(sku, -line.getLong("delta"));
    }
    checkAvailable(removals, "insufficient-stock");
  }

  private void checkAvailable(Map<String, Long> wanted, String code) {
    JsonArray lines =
        Json.array(
            wanted.keySet().stream()
                .filter(sku -> wanted.get(sku) > available(sku))
                .map(
                    sku ->
                        JsonObject.of("sku", sku, "requested", wanted.get(sku))
                            .put("available", available(sku))
                            .put("held", units(sku, "held"))));
    if (!lines.isEmpty()) {
      throw new Refused(409, code, JsonObject.of("items", lines));
    }
  }

  private JsonObject counts(Collection<String> skus) {
    return JsonObject.of("stock", skus.stream().mapToLong(this::stock).sum())
        .put("available", skus.stream().mapToLong(this::available).sum())
        .put("held", skus.stream().mapToLong(sku -> units(sku, "held")).sum())
        .put("sold", skus.stream().mapToLong(sku -> units(sku, "confirmed")).sum());
  }

  private long stock(String sku) {
    return supplied.getOrDefault(sku, 0L) - sum(sku, ModelPurchase::writtenOff);
  }

  private long units(String sku, String status) {
    return sum(sku, purchase -> purchase.is(status) ? purchase.unrefunded() : Map.of());
  }

  private long sum(String sku, Function<ModelPurchase, Map<String, Long>> part) {
    return purchases.stream()
        .mapToLong(purchase -> needs(part.apply(purchase)).getOrDefault(sku, 0L))
        .sum();
  }
}
