package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A purchase, and the contract's table of what each action does to it. */
final class ModelPurchase {
  final String id;
  final String token;
  final String buyer;
  final String key;
  final Map<String, Long> cart;

  private final ModelSale sale;
  private final ModelFeed feed;
  private final String reference;
  private final Instant createdAt;
  private final Map<String, Long> refunded = new HashMap<>();
  private final Map<String, Long> restocked = new HashMap<>();
  private final Map<String, List<?>> refundsByKey = new HashMap<>();
  private String status;
  private String paymentReference;
  private Instant updatedAt;
  private Instant expiresAt;
  private Instant confirmedAt;
  private int confirmationSeq;

  ModelPurchase(ModelSale sale, String id, String token, JsonObject order, String key) {
    this.sale = sale;
    this.id = id;
    this.token = token;
    this.key = key;
    feed = sale.feed;
    buyer = order.getString("buyer");
    reference = order.getString("reference");
    cart = Json.cart(order);
    createdAt = feed.now();
    if (sale.rules().holdSeconds() == 0) {
      confirm(null);
    } else {
      expiresAt = createdAt.plusSeconds(sale.rules().holdSeconds());
      become("held", "held", JsonObject.of());
    }
  }

  String status() {
    return status;
  }

  int confirmationSeq() {
    return confirmationSeq;
  }

  /** Its units of a SKU if it has this status, less those refunded. */
  long units(String sku, String inStatus) {
    return status.equals(inStatus)
        ? cart.getOrDefault(sku, 0L) - refunded.getOrDefault(sku, 0L)
        : 0;
  }

  long writtenOff(String sku) {
    return refunded.getOrDefault(sku, 0L) - restocked.getOrDefault(sku, 0L);
  }

  void makeOverdue() {
    expiresAt = createdAt;
  }

  boolean isOverdue() {
    return status.equals("held") && !expiresAt.isAfter(feed.now());
  }

  ModelPurchase expiredIfOverdue() {
    if (isOverdue()) {
      become("expired", "expired", JsonObject.of());
    }
    return this;
  }

  Expected act(String action, JsonObject body, String requestKey) {
    if (!body.getBoolean("force", false) && !token.equals(body.getString("token"))) {
      throw new Refused(403, "wrong-token");
    }
    List<?> refund = List.of(Json.cart(body), body.getBoolean("restock", false));
    if (refundsByKey.containsKey(requestKey)) {
      if (!refundsByKey.get(requestKey).equals(refund)) {
        throw new Refused(422, "idempotency-key-reused");
      }
      return Expected.ok(json());
    }

    String payment = body.getString("paymentReference");
    switch (status + " " + action) {
      case "held confirm" -> confirm(payment);
      case "held extend" -> extend(body.getLong("seconds"));
      case "held cancel", "expired cancel" ->
          become("cancelled", "cancelled", JsonObject.of("reason", body.getString("reason")));
      case "confirmed confirm" -> {
        if (payment != null && paymentReference != null && !payment.equals(paymentReference)) {
          throw conflict();
        }
      }
      case "confirmed refund" -> {
        refund(body);
        if (requestKey != null) {
          refundsByKey.put(requestKey, refund);
        }
      }
      case "expired confirm" -> {
        if (!body.getBoolean("reacquire", false)) {
          throw conflict();
        }
        sale.checkReacquisition(buyer, cart);
        confirm(payment);
      }
      case "cancelled cancel", "refunded refund" -> {}
      default -> throw conflict();
    }
    return Expected.ok(json());
  }

  Refused conflict() {
    return new Refused(409, "purchase-" + status, JsonObject.of("purchase", json()));
  }

  JsonObject receipt() {
    return json().put("token", token);
  }

  JsonObject json() {
    return JsonObject.of("id", id, "sale", sale.id, "status", status, "buyer", buyer)
        .put("reference", reference)
        .put("paymentReference", paymentReference)
        .put("items", Json.array(cart.keySet().stream().map(this::line)))
        .put("createdAt", Json.time(createdAt))
        .put("updatedAt", Json.time(updatedAt))
        .put("expiresAt", Json.time(expiresAt))
        .put("confirmedAt", Json.time(confirmedAt));
  }

  private JsonObject line(String sku) {
    return JsonObject.of("sku", sku, "quantity", cart.get(sku))
        .put("refunded", refunded.getOrDefault(sku, 0L))
        .put("restocked", restocked.getOrDefault(sku, 0L));
  }

  private void confirm(String payment) {
    paymentReference = payment;
    expiresAt = null;
    confirmedAt = feed.now();
    become("confirmed", "confirmed", JsonObject.of());
    confirmationSeq = feed.seq();
  }

  private void extend(long seconds) {
    Instant latest = createdAt.plusSeconds(sale.rules().maxHoldSeconds());
    Instant deadline = Collections.min(List.of(feed.now().plusSeconds(seconds), latest));
    if (deadline.isAfter(expiresAt)) {
      expiresAt = deadline;
      become("held", "extended", JsonObject.of());
    }
  }

  private void refund(JsonObject body) {
    boolean restock = body.getBoolean("restock");
    Map<String, Long> units = body.containsKey("items") ? Json.cart(body) : unrefunded();
    units.forEach(
        (sku, quantity) -> {
          if (quantity > units(sku, "confirmed")) {
            throw new Refused(409, "refund-exceeded", JsonObject.of("sku", sku));
          }
        });
    units.forEach(
        (sku, quantity) -> {
          refunded.merge(sku, quantity, Long::sum);
          restocked.merge(sku, restock ? quantity : 0, Long::sum);
        });
    JsonObject refund =
        JsonObject.of("restock", restock)
            .put(
                "items",
                Json.array(
                    units.keySet().stream()
                        .map(sku -> JsonObject.of("sku", sku, "quantity", units.get(sku)))));
    become(
        unrefunded().isEmpty() ? "refunded" : "confirmed",
        "refunded",
        JsonObject.of("reason", body.getString("reason"), "refund", refund));
  }

  private Map<String, Long> unrefunded() {
    Map<String, Long> left = new LinkedHashMap<>();
    cart.keySet().forEach(sku -> left.put(sku, units(sku, "confirmed")));
    left.values().removeIf(quantity -> quantity == 0);
    return left;
  }

  private void become(String newStatus, String event, JsonObject facts) {
    JsonObject head = JsonObject.of("previousStatus", status, "reason", null);
    status = newStatus;
    updatedAt = feed.now();
    feed.add("purchase-" + event, head.mergeIn(facts).put("purchase", json()));
  }
}
