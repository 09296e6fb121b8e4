package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A sale's items. It keeps no counters: each is added up from the purchases when asked for. */
final class ModelStock {
  private static final long MOST_STOCK = 1_000_000_000_000L;

  private static final JsonObject UNSET =
      JsonObject.of("limitPerBuyer", null, "name", null, "paused", false, "capacityOnly", false);

  private final List<ModelPurchase> purchases;
  private final Map<String, Long> supplied = new LinkedHashMap<>();

  /** What a change of the sale can set of each item: its limit, its name and its flags. */
  private final Map<String, JsonObject> settings = new HashMap<>();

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
    return settings.get(sku).getLong("limitPerBuyer");
  }

  String name(String sku) {
    return settings.get(sku).getString("name");
  }

  boolean isForSale(String sku) {
    return supplied.containsKey(sku) && !settings.get(sku).getBoolean("capacityOnly");
  }

  void create(JsonObject item, long stock) {
    String sku = item.getString("sku");
    supplied.put(sku, stock);
    settings.put(sku, UNSET.copy());
    set(item);
    uses.put(sku, Json.units(item, "uses"));
  }

  /** An item of a change, as its event shows it: null has brought back the default. */
  static JsonObject changed(JsonObject item) {
    JsonObject shown = item.copy();
    UNSET.stream()
        .filter(field -> item.containsKey(field.getKey()) && item.getValue(field.getKey()) == null)
        .forEach(field -> shown.put(field.getKey(), field.getValue()));
    return shown;
  }

  /** Answers whether any setting is now another. */
  boolean changeSettings(List<JsonObject> items) {
    Map<String, JsonObject> before = new HashMap<>(settings);
    items.forEach(this::set);
    return !settings.equals(before);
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
        JsonObject item = defined(line);
        List.of("create", "createOnly").forEach(item::remove);
        applied.add(entry.mergeIn(item));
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

  /** The most of each item that any of these carts takes. */
  Map<String, Long> mostNeeds(List<Map<String, Long>> carts) {
    Map<String, Long> most = new LinkedHashMap<>();
    carts.forEach(cart -> needs(cart).forEach((sku, units) -> most.merge(sku, units, Math::max)));
    return most;
  }

  boolean fits(Map<String, Long> needs) {
    return has(needs) && !isPaused(needs);
  }

  boolean isPaused(Map<String, Long> cart) {
    return firstPaused(cart.keySet()).isPresent();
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

  void checkForSale(Map<String, Long> cart) {
    for (String sku : cart.keySet()) {
      if (!isForSale(sku)) {
        throw new Refused(422, "unknown-sku", JsonObject.of("sku", sku));
      }
    }
  }

  void checkNotPaused(Set<String> skus) {
    Optional<String> paused = firstPaused(skus);
    if (paused.isPresent()) {
      throw new Refused(409, "item-paused", JsonObject.of("sku", paused.get()));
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
        .mergeIn(settings.get(sku))
        .put("uses", Json.lines(uses.get(sku)))
        .put("wanted", units(sku, "waiting"))
        .put("obtainable", obtainable(sku))
        .put("soldOut", isSoldOut(sku));
  }

  private void set(JsonObject item) {
    JsonObject merged = settings.get(item.getString("sku")).copy().mergeIn(changed(item));
    merged.fieldNames().retainAll(UNSET.fieldNames());
    settings.put(item.getString("sku"), merged);
  }

  /** The first of these items, or of those that they use, that is paused. */
  private Optional<String> firstPaused(Set<String> skus) {
    return skus.stream()
        .flatMap(sku -> needs(Map.of(sku, 1L)).keySet().stream())
        .filter(sku -> settings.get(sku).getBoolean("paused"))
        .findFirst();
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
