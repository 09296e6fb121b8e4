package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A purchase, and the contract's table of what each action does to it. */
final class ModelPurchase {
  /** How a purchase came to be. */
  enum Entry {
    DIRECT,
    PRESALE,
    QUEUE
  }

  final String id;
  final String key;
  final Customer customer;
  final Entry entry;

  private final ModelSale sale;
  private final ModelFeed feed;
  private final String token;
  private final String reference;
  private final Map<String, Long> firstCart;
  private final Instant createdAt;
  private final Map<String, Long> refunded = new HashMap<>();
  private final Map<String, Long> restocked = new HashMap<>();
  private final Map<String, List<?>> requestsByKey = new HashMap<>();
  private Map<String, Long> cart;
  private String status;
  private String paymentReference;
  private Instant updatedAt;
  private Instant heldAt;
  private Instant expiresAt;
  private Instant confirmedAt;
  private int paymentSeq;
  private String cause;

  ModelPurchase(ModelSale sale, Entry entry, JsonObject order, String key, JsonObject answer) {
    this.sale = sale;
    this.entry = entry;
    this.key = key;
    id = answer.getString("id");
    token = answer.getString("token");
    feed = sale.feed;
    customer = Customer.of(order);
    reference = order.getString("reference");
    firstCart = Json.cart(order);
    cart = firstCart;
    createdAt = feed.now();
    if (entry == Entry.QUEUE) {
      sale.queue.join(this);
      become("waiting", "waiting", JsonObject.of());
    } else {
      hold(
          sale.rules().holdSeconds(),
          entry == Entry.PRESALE ? JsonObject.of("presale", true) : JsonObject.of());
    }
  }

  String status() {
    return status;
  }

  boolean is(String wanted) {
    return status.equals(wanted);
  }

  int paymentSeq() {
    return paymentSeq;
  }

  Map<String, Long> cart() {
    return cart;
  }

  Map<String, Long> needs() {
    return sale.stock.needs(cart);
  }

  Map<String, Long> unrefunded() {
    return Json.surplus(cart, refunded);
  }

  Map<String, Long> writtenOff() {
    return Json.surplus(refunded, restocked);
  }

  void takeTurn() {
    hold(sale.rules().turnSeconds(), JsonObject.of("turn", true));
  }

  void makeOverdue() {
    expiresAt = createdAt;
  }

  boolean isOverdue() {
    return is("held") && !expiresAt.isAfter(feed.now());
  }

  ModelPurchase expiredIfOverdue() {
    if (isOverdue()) {
      become("expired", "expired", JsonObject.of());
    }
    return this;
  }

  /** The answer to its first request, sent again. */
  Expected replay(JsonObject order) {
    if (!firstCart.equals(Json.cart(order))
        || !Set.copyOf(customer.identities()).equals(Set.copyOf(Customer.of(order).identities()))) {
      throw new Refused(422, "idempotency-key-reused");
    }
    if (!is("waiting") && !is("held") && !is("confirmed")) {
      throw conflict();
    }
    feed.reached("replay: after a new cart", !cart.equals(firstCart));
    feed.reached("replay: after its turn", entry == Entry.QUEUE && !is("waiting"));
    return new Expected(is("waiting") ? 202 : 200, receipt());
  }

  Expected act(String action, JsonObject body, String requestKey) {
    if (!body.getBoolean("force", false) && !token.equals(body.getString("token"))) {
      throw new Refused(403, "wrong-token");
    }
    List<?> request = List.of(Json.cart(body), body.getBoolean("restock", false));
    if (requestsByKey.containsKey(requestKey)) {
      if (!requestsByKey.get(requestKey).equals(request)) {
        throw new Refused(422, "idempotency-key-reused");
      }
      return Expected.ok(withPlace());
    }
    if (is("refunded") && action.equals("refund")) {
      return refundAgain(body, requestKey);
    }

    int seq = feed.seq();
    apply(action, body);
    if (requestKey != null && feed.seq() > seq) {
      requestsByKey.put(requestKey, request);
    }
    sale.queue.advance();
    return Expected.ok(withPlace());
  }

  /** The ticket is the service's to choose, so only its presence is expected. */
  JsonObject receipt() {
    JsonObject receipt = withPlace().put("token", token);
    return entry == Entry.QUEUE || sale.rules().queue() != null
        ? receipt.put("waitUrl", true)
        : receipt;
  }

  JsonObject withPlace() {
    return is("waiting") ? json().put("place", sale.queue.place(this)) : json();
  }

  JsonObject json() {
    return JsonObject.of("id", id, "sale", sale.id, "status", status, "buyer", customer.buyer())
        .put("reference", reference)
        .put("paymentReference", paymentReference)
        .put("items", Json.array(cart.keySet().stream().map(this::line)))
        .put("createdAt", Json.time(createdAt))
        .put("updatedAt", Json.time(updatedAt))
        .put("heldAt", Json.time(heldAt))
        .put("expiresAt", Json.time(expiresAt))
        .put("confirmedAt", Json.time(confirmedAt))
        .mergeIn(is("cancelled") ? JsonObject.of("cause", cause) : JsonObject.of());
  }

  private void apply(String action, JsonObject body) {
    String payment = body.getString("paymentReference");
    switch (status + " " + action) {
      case "held confirm" -> confirm(payment, JsonObject.of());
      case "held extend" -> extend(body.getLong("seconds"));
      case "waiting change", "held change" -> change(Json.cart(body));
      case "waiting cancel", "held cancel", "expired cancel" -> {
        sale.queue.leave(this);
        cause = body.getBoolean("force", false) ? "staff" : "shop";
        become(
            "cancelled",
            "cancelled",
            JsonObject.of("reason", body.getString("reason"), "cause", cause));
      }
      case "confirmed confirm" -> confirmAgain(payment);
      case "confirmed refund" -> refund(body);
      case "expired confirm" -> {
        if (!body.getBoolean("reacquire", false)) {
          throw conflict();
        }
        sale.checkout.checkReacquisition(this);
        confirm(payment, JsonObject.of());
      }
      case "cancelled cancel" -> {}
      default -> throw conflict();
    }
  }

  private Refused conflict() {
    return new Refused(409, "purchase-" + status, JsonObject.of("purchase", json()));
  }

  private JsonObject line(String sku) {
    return JsonObject.of("sku", sku, "quantity", cart.get(sku))
        .put("refunded", refunded.getOrDefault(sku, 0L))
        .put("restocked", restocked.getOrDefault(sku, 0L));
  }

  private void hold(long seconds, JsonObject facts) {
    heldAt = feed.now();
    if (seconds == 0) {
      confirm(null, facts);
    } else {
      expiresAt = heldAt.plusSeconds(seconds);
      become("held", "held", facts);
    }
  }

  private void confirm(String payment, JsonObject facts) {
    paymentReference = payment;
    expiresAt = null;
    confirmedAt = feed.now();
    become("confirmed", "confirmed", facts);
    paymentSeq = feed.seq();
  }

  private void confirmAgain(String payment) {
    if (payment == null || payment.equals(paymentReference)) {
      return;
    }
    if (paymentReference != null) {
      throw conflict();
    }
    paymentReference = payment;
    become("confirmed", "payment-recorded", JsonObject.of());
    paymentSeq = feed.seq();
    feed.reached("confirm confirmed: records the payment", true);
  }

  private void extend(long seconds) {
    Instant latest = heldAt.plusSeconds(sale.rules().maxHoldSeconds());
    Instant deadline = Collections.min(List.of(feed.now().plusSeconds(seconds), latest));
    if (deadline.isAfter(expiresAt)) {
      feed.reached(
          "extend held: to a turn's maximum", entry == Entry.QUEUE && deadline.equals(latest));
      expiresAt = deadline;
      become("held", "extended", JsonObject.of());
    }
  }

  private void change(Map<String, Long> wanted) {
    if (wanted.equals(cart)) {
      return;
    }
    boolean presale = sale.checkout.checkNewCart(this, wanted);
    if (is("waiting")) {
      sale.queue.cartChanged(this, !Json.surplus(wanted, cart).isEmpty());
    }
    JsonObject facts = JsonObject.of("previousItems", Json.lines(cart));
    cart = wanted;
    become(status, "changed", presale ? facts.put("presale", true) : facts);
  }

  private void refund(JsonObject body) {
    boolean restock = body.getBoolean("restock");
    Map<String, Long> units = body.containsKey("items") ? Json.cart(body) : unrefunded();
    List<String> exceeded = List.copyOf(Json.surplus(units, unrefunded()).keySet());
    if (!exceeded.isEmpty()) {
      throw new Refused(409, "refund-exceeded", JsonObject.of("sku", exceeded.get(0)));
    }
    units.forEach(
        (sku, quantity) -> {
          refunded.merge(sku, quantity, Long::sum);
          restocked.merge(sku, restock ? quantity : 0, Long::sum);
        });
    feed.reached("refund confirmed: of a used item", !sale.stock.needs(units).equals(units));
    JsonObject refund = JsonObject.of("restock", restock, "items", Json.lines(units));
    become(
        unrefunded().isEmpty() ? "refunded" : "confirmed",
        "refunded",
        JsonObject.of("reason", body.getString("reason"), "refund", refund));
  }

  private Expected refundAgain(JsonObject body, String requestKey) {
    Map<String, Long> asked = body.containsKey("items") ? Json.cart(body) : cart;
    boolean tooLateToRestock =
        body.getBoolean("restock") && !Collections.disjoint(asked.keySet(), writtenOff().keySet());
    feed.reached("refund refunded: too late to restock", tooLateToRestock && requestKey == null);
    return Expected.ok(
        tooLateToRestock || requestKey != null ? json().put("warnings", true) : json());
  }

  private void become(String newStatus, String event, JsonObject facts) {
    JsonObject head = JsonObject.of("previousStatus", status, "reason", null);
    status = newStatus;
    updatedAt = feed.now();
    feed.add("purchase-" + event, head.mergeIn(facts).put("purchase", json()));
  }
}
