package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A sale as the contract describes it. It shares no code with the service. */
final class ModelSale {
  final String id;
  final ModelFeed feed;
  final ModelStock stock;
  final ModelQueue queue;
  final ModelCheckout checkout = new ModelCheckout(this);
  final ModelBlocks blocks = new ModelBlocks(this);

  private final JsonObject definition;
  private final Instant createdAt;
  private final List<ModelPurchase> purchases = new ArrayList<>();
  private final Map<String, Set<JsonObject>> stockChangesByKey = new HashMap<>();
  private ModelRules rules;

  ModelSale(String id, JsonObject definition, ModelFeed feed) {
    this.id = id;
    this.definition = definition;
    this.feed = feed;
    stock = new ModelStock(purchases);
    queue = new ModelQueue(this);
    createdAt = feed.now();
    Json.items(definition).forEach(item -> stock.create(item, item.getLong("stock")));
    adopt(ModelRules.of(definition), "sale-created", definedItems(definition));
  }

  ModelRules rules() {
    return rules;
  }

  String state() {
    return rules.state(feed.now());
  }

  List<ModelPurchase> purchases() {
    return purchases;
  }

  Expected createAgain(JsonObject again) {
    if (!ModelRules.of(again).equals(ModelRules.of(definition))
        || !withoutNames(again).equals(withoutNames(definition))) {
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
    items.forEach(item -> stock.checkKnown(item.getString("sku")));
    if (wanted.queue() == null && !queue.waiting().isEmpty()) {
      throw new Refused(409, "sale-in-use");
    }

    if (stock.changeSettings(items) || !wanted.equals(rules)) {
      adopt(wanted, "sale-changed", items.stream().map(ModelStock::changed).toList());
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
    JsonArray applied = stock.change(lines);
    if (!applied.isEmpty()) {
      feed.add(
          "stock-changed", JsonObject.of("reason", change.getString("reason"), "items", applied));
    }
    if (key != null) {
      stockChangesByKey.put(key, Set.copyOf(lines));
    }
    queue.advance();
    return Expected.ok(json());
  }

  void checkUnused() {
    boolean hasHolds =
        purchases.stream().anyMatch(purchase -> purchase.is("held") || purchase.is("waiting"));
    if (!purchases.isEmpty() && (hasHolds || !state().equals("closed"))) {
      throw new Refused(409, "sale-in-use");
    }
  }

  /** The id, the token and the ticket are the service's to choose, so its answer supplies them. */
  Expected buy(JsonObject order, String key, JsonObject answer) {
    Optional<ModelPurchase> earlier = findByKey(order.getString("buyer"), key);
    if (earlier.isPresent()) {
      return earlier.get().expiredIfOverdue().replay(order);
    }
    ModelPurchase purchase = new ModelPurchase(this, checkout.admit(order), order, key, answer);
    purchases.add(purchase);
    JsonObject receipt = purchase.receipt();
    if (purchase.is("waiting")) {
      return new Expected(202, receipt);
    }
    Json.items(receipt)
        .forEach(line -> line.put("remaining", stock.obtainable(line.getString("sku"))));
    return new Expected(201, receipt);
  }

  boolean wouldExceedALimit(JsonObject order) {
    try {
      checkout.admit(order);
      return false;
    } catch (Refused refused) {
      return refused.isAny(Set.of("limit-exceeded"));
    }
  }

  /**
   * The service may expire overdue holds whenever it meets them, in any order, with or without
   * turns between them. The model follows those choices, and makes all others itself.
   */
  void followExpiries() {
    for (JsonObject event : feed.unexplained()) {
      if (event.getString("type").equals("purchase-expired")) {
        find(event.getJsonObject("purchase").getString("id"))
            .ifPresent(ModelPurchase::expiredIfOverdue);
      } else if (!event.containsKey("turn") || !queue.startTurn()) {
        return;
      }
    }
  }

  Optional<ModelPurchase> find(String purchaseId) {
    return purchases.stream().filter(purchase -> purchase.id.equals(purchaseId)).findFirst();
  }

  Optional<ModelPurchase> findByKey(String buyer, String key) {
    return purchases.stream()
        .filter(
            purchase ->
                key != null
                    && key.equals(purchase.key)
                    && Objects.equals(buyer, purchase.firstCustomer.buyer()))
        .findFirst();
  }

  Expected list(JsonObject filter) {
    Stream<ModelPurchase> ordered =
        filter.containsKey("paymentReference")
            ? purchases.stream().sorted(Comparator.comparing(ModelPurchase::paymentSeq))
            : purchases.stream();
    JsonObject fields = filter.copy();
    Object sku = fields.remove("sku");
    Stream<JsonObject> matching =
        ordered
            .filter(purchase -> sku == null || purchase.needs().containsKey(sku))
            .map(ModelPurchase::json)
            .filter(json -> json.copy().mergeIn(fields).equals(json));
    return Expected.ok(JsonObject.of("purchases", Json.array(matching), "next", null));
  }

  JsonObject summary() {
    return JsonObject.of("id", id, "state", state(), "createdAt", Json.time(createdAt))
        .put("seq", feed.seq())
        .mergeIn(rules.json())
        .put("queue", queue.json())
        .put("totals", stock.totals())
        .put("soldOut", stock.skus().stream().filter(stock::isForSale).allMatch(stock::isSoldOut))
        .put("units", JsonObject.of("held", units("held"), "sold", units("confirmed")))
        .put("purchases", countsByStatus());
  }

  long units(String status) {
    return purchases.stream()
        .filter(each -> each.is(status))
        .mapToLong(each -> Json.total(each.unrefunded()))
        .sum();
  }

  private JsonObject countsByStatus() {
    JsonObject counts = JsonObject.of();
    for (String status :
        List.of("waiting", "held", "confirmed", "cancelled", "expired", "refunded")) {
      counts.put(status, purchases.stream().filter(each -> each.is(status)).count());
    }
    return counts;
  }

  JsonObject json() {
    return json(List.of());
  }

  /** With no SKUs, every item. */
  JsonObject json(List<String> skus) {
    Stream<String> shown =
        stock.skus().stream().filter(sku -> skus.isEmpty() || skus.contains(sku));
    return summary().put("items", Json.array(shown.map(stock::json)));
  }

  private void adopt(ModelRules wanted, String event, List<JsonObject> items) {
    queue.prepare(rules, wanted);
    rules = wanted;
    JsonObject sale = rules.json().put("queue", queue.terms()).put("items", new JsonArray(items));
    feed.add(event, JsonObject.of("sale", sale));
    queue.advance();
  }

  private static List<JsonObject> definedItems(JsonObject definition) {
    return Json.items(definition).stream().map(ModelStock::defined).toList();
  }

  private static Set<JsonObject> withoutNames(JsonObject definition) {
    return definedItems(definition).stream()
        .map(item -> item.putNull("name"))
        .collect(Collectors.toSet());
  }
}
