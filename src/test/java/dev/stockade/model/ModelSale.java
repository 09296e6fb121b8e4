package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A sale as the contract describes it. It shares no code with the service and keeps no counters:
 * every count is added up from the purchases when it is asked for.
 */
final class ModelSale {
  private static final long MOST_STOCK = 1_000_000_000_000L;

  final String id;
  final ModelFeed feed;

  private final JsonObject definition;
  private final Instant createdAt;
  private final Map<String, Long> supplied = new LinkedHashMap<>();
  private final Map<String, Long> limits = new HashMap<>();
  private final List<ModelPurchase> purchases = new ArrayList<>();
  private final Map<String, Set<JsonObject>> stockChangesByKey = new HashMap<>();
  private ModelRules rules;

  ModelSale(String id, JsonObject definition, Supplier<Instant> clock) {
    this.id = id;
    this.definition = definition;
    feed = new ModelFeed(clock);
    createdAt = feed.now();
    rules = ModelRules.of(definition);
    for (JsonObject item : Json.items(definition)) {
      supplied.put(item.getString("sku"), item.getLong("stock"));
      limits.put(item.getString("sku"), item.getLong("limitPerBuyer"));
    }
    feed.add(
        "sale-created",
        JsonObject.of("sale", rules.json().put("items", Json.array(definedItems(definition)))));
  }

  ModelRules rules() {
    return rules;
  }

  List<ModelPurchase> purchases() {
    return purchases;
  }

  Expected createAgain(JsonObject again) {
    if (!ModelRules.of(again).equals(ModelRules.of(definition))
        || !Set.copyOf(definedItems(again).toList())
            .equals(Set.copyOf(definedItems(definition).toList()))) {
      throw new Refused(409, "sale-exists");
    }
    return Expected.ok(json());
  }

  Expected change(JsonObject changes) {
    ModelRules wanted = rules.with(changes);
    if (!wanted.makeSense(feed.now())) {
      throw new Refused(400, "invalid-request");
    }
    List<JsonObject> items = Json.items(changes);
    items.forEach(item -> checkKnown(item.getString("sku")));

    Map<String, Long> before = new HashMap<>(limits);
    items.forEach(item -> limits.put(item.getString("sku"), item.getLong("limitPerBuyer")));
    if (!wanted.equals(rules) || !limits.equals(before)) {
      rules = wanted;
      feed.add(
          "sale-changed", JsonObject.of("sale", rules.json().put("items", new JsonArray(items))));
    }
    return Expected.ok(json());
  }

  Expected changeStock(JsonObject change, String key) {
    List<JsonObject> lines = Json.items(change);
    if (stockChangesByKey.containsKey(key)) {
      if (!stockChangesByKey.get(key).equals(Set.copyOf(lines))) {
        throw new Refused(422, "idempotency-key-reused");
      }
      return Expected.ok(json());
    }
    checkStockChange(lines);

    JsonArray applied = new JsonArray();
    for (JsonObject line : lines) {
      String sku = line.getString("sku");
      long delta = line.getLong("delta");
      JsonObject entry =
          JsonObject.of("sku", sku, "delta", delta, "created", !supplied.containsKey(sku));
      if (!supplied.containsKey(sku)) {
        limits.put(sku, line.getLong("limitPerBuyer"));
        applied.add(entry.put("limitPerBuyer", limits.get(sku)));
      } else if (delta != 0) {
        applied.add(entry);
      }
      supplied.merge(sku, delta, Long::sum);
    }
    if (!applied.isEmpty()) {
      feed.add(
          "stock-changed", JsonObject.of("reason", change.getString("reason"), "items", applied));
    }
    if (key != null) {
      stockChangesByKey.put(key, Set.copyOf(lines));
    }
    return Expected.ok(json());
  }

  void checkUnused() {
    boolean hasHolds = purchases.stream().anyMatch(purchase -> purchase.status().equals("held"));
    if (!purchases.isEmpty() && (hasHolds || !rules.state(feed.now()).equals("closed"))) {
      throw new Refused(409, "sale-in-use");
    }
  }

  /** The id and the token are the service's to choose. */
  Expected buy(JsonObject order, String key, String purchaseId, String token) {
    String buyer = order.getString("buyer");
    Map<String, Long> cart = Json.cart(order);
    Optional<ModelPurchase> earlier = findByKey(buyer, key);
    if (earlier.isPresent()) {
      return replay(earlier.get(), cart);
    }
    checkOpen();
    cart.keySet().forEach(this::checkKnown);
    if (buyer == null
        && (rules.limitPerBuyer() != null
            || cart.keySet().stream().anyMatch(sku -> limits.get(sku) != null))) {
      throw new Refused(422, "buyer-required");
    }
    checkLimits(buyer, cart);
    checkStock(cart);

    ModelPurchase purchase = new ModelPurchase(this, purchaseId, token, order, key);
    purchases.add(purchase);
    JsonObject receipt = purchase.receipt();
    Json.items(receipt).forEach(line -> line.put("remaining", available(line.getString("sku"))));
    return new Expected(201, receipt);
  }

  void checkReacquisition(String buyer, Map<String, Long> cart) {
    if (rules.paused()) {
      throw new Refused(409, "sale-paused");
    }
    checkLimits(buyer, cart);
    checkStock(cart);
  }

  Optional<ModelPurchase> find(String purchaseId) {
    return purchases.stream().filter(purchase -> purchase.id.equals(purchaseId)).findFirst();
  }

  Optional<ModelPurchase> findByKey(String buyer, String key) {
    return purchases.stream()
        .filter(
            purchase ->
                key != null && key.equals(purchase.key) && Objects.equals(buyer, purchase.buyer))
        .findFirst();
  }

  Expected list(JsonObject filter) {
    purchases.forEach(ModelPurchase::expiredIfOverdue);
    Stream<ModelPurchase> ordered =
        filter.containsKey("paymentReference")
            ? purchases.stream().sorted(Comparator.comparing(ModelPurchase::confirmationSeq))
            : purchases.stream();
    Stream<JsonObject> matching =
        ordered.map(ModelPurchase::json).filter(json -> json.copy().mergeIn(filter).equals(json));
    return Expected.ok(JsonObject.of("purchases", Json.array(matching), "next", null));
  }

  JsonObject summary() {
    return JsonObject.of(
            "id",
            id,
            "state",
            rules.state(feed.now()),
            "createdAt",
            Json.time(createdAt),
            "seq",
            feed.seq())
        .mergeIn(rules.json())
        .put("totals", counts(supplied.keySet()).put("items", supplied.size()));
  }

  JsonObject json() {
    return json(List.of());
  }

  /** With no SKUs, every item. */
  JsonObject json(List<String> skus) {
    Stream<String> shown =
        supplied.keySet().stream().filter(sku -> skus.isEmpty() || skus.contains(sku));
    return summary()
        .put(
            "items",
            Json.array(
                shown.map(
                    sku ->
                        counts(List.of(sku))
                            .put("sku", sku)
                            .put("limitPerBuyer", limits.get(sku)))));
  }

  private static Expected replay(ModelPurchase purchase, Map<String, Long> cart) {
    if (!purchase.expiredIfOverdue().cart.equals(cart)) {
      throw new Refused(422, "idempotency-key-reused");
    }
    if (!Set.of("held", "confirmed").contains(purchase.status())) {
      throw purchase.conflict();
    }
    return Expected.ok(purchase.receipt());
  }

  private void checkOpen() {
    switch (rules.state(feed.now())) {
      case "closed" -> throw new Refused(409, "sale-closed");
      case "paused" -> throw new Refused(409, "sale-paused");
      case "scheduled" ->
          throw new Refused(
              409, "sale-not-open", JsonObject.of("opensAt", Json.time(rules.opensAt())));
      default -> {}
    }
  }

  private void checkKnown(String sku) {
    if (!supplied.containsKey(sku)) {
      throw new Refused(422, "unknown-sku", JsonObject.of("sku", sku));
    }
  }

  private void checkLimits(String buyer, Map<String, Long> cart) {
    cart.forEach(
        (sku, quantity) -> {
          if (limits.get(sku) != null && owned(buyer, sku) + quantity > limits.get(sku)) {
            throw new Refused(
                409, "limit-exceeded", JsonObject.of("limit", limits.get(sku), "sku", sku));
          }
        });
    long inAll =
        supplied.keySet().stream()
            .mapToLong(sku -> owned(buyer, sku) + cart.getOrDefault(sku, 0L))
            .sum();
    if (rules.limitPerBuyer() != null && inAll > rules.limitPerBuyer()) {
      throw new Refused(409, "limit-exceeded", JsonObject.of("limit", rules.limitPerBuyer()));
    }
  }

  private void checkStock(Map<String, Long> cart) {
    boolean forGood =
        cart.keySet().stream().anyMatch(sku -> cart.get(sku) > available(sku) + units(sku, "held"));
    checkAvailable(cart, forGood ? "sold-out" : "all-held");
  }

  private void checkStockChange(List<JsonObject> lines) {
    Map<String, Long> removals = new LinkedHashMap<>();
    for (JsonObject line : lines) {
      String sku = line.getString("sku");
      if (!line.getBoolean("create", false)) {
        checkKnown(sku);
      }
      if (stock(sku) + line.getLong("delta") > MOST_STOCK) {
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
                        JsonObject.of(
                            "sku",
                            sku,
                            "requested",
                            wanted.get(sku),
                            "available",
                            available(sku),
                            "held",
                            units(sku, "held"))));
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
    return supplied.getOrDefault(sku, 0L)
        - purchases.stream().mapToLong(purchase -> purchase.writtenOff(sku)).sum();
  }

  private long available(String sku) {
    return stock(sku) - units(sku, "held") - units(sku, "confirmed");
  }

  private long units(String sku, String status) {
    return purchases.stream().mapToLong(purchase -> purchase.units(sku, status)).sum();
  }

  private long owned(String buyer, String sku) {
    return purchases.stream()
        .filter(purchase -> buyer != null && buyer.equals(purchase.buyer))
        .mapToLong(purchase -> purchase.units(sku, "held") + purchase.units(sku, "confirmed"))
        .sum();
  }

  private static Stream<JsonObject> definedItems(JsonObject definition) {
    return Json.items(definition).stream()
        .map(item -> JsonObject.of("limitPerBuyer", null).mergeIn(item));
  }
}
