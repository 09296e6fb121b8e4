package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.Arrays;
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
  final Customer firstCustomer;
  final Entry entry;

  private final ModelSale sale;
  private final ModelFeed feed;
  private final String token;
  private final List<Map<String, Long>> firstCarts;
  private final int weight;
  private final Instant createdAt;
  private final Map<String, Long> refunded = new HashMap<>();
  private final Map<String, Long> restocked = new HashMap<>();
  private final Map<List<String>, List<?>> requestsByKey = new HashMap<>();
  private Customer customer;
  private String reference;

  /** Its cart, and until it has got one, any alternatives. */
  private List<Map<String, Long>> carts;

  private Integer choice;
  private ModelDraw.Entry drawEntry;
  private boolean leftBeforeDraw;
  private boolean erased;
  private String status;
  private String paymentReference;
  private Instant updatedAt;
  private Instant heldAt;
  private Instant expiresAt;
  private Instant confirmedAt;
  private int paymentSeq;
  private String cause;

  ModelPurchase(
      ModelSale sale,
      ModelCheckout.Admission admission,
      JsonObject order,
      String key,
      JsonObject answer) {
    this.sale = sale;
    entry = admission.entry();
    this.key = key;
    id = answer.getString("id");
    token = answer.getString("token");
    feed = sale.feed;
    firstCustomer = Customer.of(order);
    customer = firstCustomer;
    reference = order.getString("reference");
    firstCarts = Json.carts(order);
    carts = firstCarts;
    weight = order.getInteger("weight", 1);
    createdAt = feed.now();
    if (entry == Entry.QUEUE) {
      drawEntry = sale.queue.join(this, weight);
      become("waiting", "waiting", JsonObject.of());
    } else {
      hold(
          admission.choice(),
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

  Customer customer() {
    return customer;
  }

  Map<String, Long> cart() {
    return carts.get(0);
  }

  List<Map<String, Long>> carts() {
    return carts;
  }

  /** Null if it never waited, or last joined after a draw. */
  ModelDraw.Entry drawEntry() {
    return drawEntry;
  }

  boolean awaitsDraw() {
    return drawEntry != null && drawEntry.isPending();
  }

  Map<String, Long> needs() {
    return sale.stock.needs(cart());
  }

  Map<String, Long> unrefunded() {
    return Json.surplus(cart(), refunded);
  }

  Map<String, Long> writtenOff() {
    return Json.surplus(refunded, restocked);
  }

  void cancel(String why, String reason) {
    leftBeforeDraw = awaitsDraw();
    sale.queue.leave(this);
    cause = why;
    become("cancelled", "cancelled", JsonObject.of("reason", reason, "cause", cause));
  }

  void takeTurn(int chosen) {
    hold(chosen, sale.rules().turnSeconds(), JsonObject.of("turn", true));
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
    if (!firstCarts.equals(Json.carts(order))
        || weight != order.getInteger("weight", 1)
        || (!erased
            && !Set.copyOf(firstCustomer.identities())
                .equals(Set.copyOf(Customer.identitiesOf(order))))) {
      throw new Refused(422, "idempotency-key-reused");
    }
    if (!is("waiting") && !is("held") && !is("confirmed")) {
      throw conflict();
    }
    feed.reached("replay: after a new cart", !carts.equals(firstCarts));
    feed.reached("replay: after its turn", entry == Entry.QUEUE && !is("waiting"));
    return new Expected(is("waiting") ? 202 : 200, receipt());
  }

  Expected act(String action, JsonObject body, String requestKey) {
    if (!body.getBoolean("force", false) && !token.equals(body.getString("token"))) {
      throw new Refused(403, "wrong-token");
    }
    List<String> name = Arrays.asList(action, requestKey);
    List<?> request = List.of(Json.cart(body), body.getBoolean("restock", false));
    if (requestsByKey.containsKey(name)) {
      if (!requestsByKey.get(name).equals(request)) {
        throw new Refused(422, "idempotency-key-reused");
      }
      return Expected.ok(withPlace());
    }
    if (is("refunded") && action.equals("refund")) {
      return refundAgain(body, requestKey);
    }
    apply(action, body);
    if (requestKey != null) {
      requestsByKey.put(name, request);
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

  /** What its waiting page says of it. */
  JsonObject page() {
    ModelDraw.Entry shown = leftBeforeDraw ? null : drawEntry;
    JsonArray items = Json.lines(cart());
    items.stream()
        .map(JsonObject.class::cast)
        .forEach(line -> line.put("name", sale.stock.name(line.getString("sku"))));
    return JsonObject.of("status", status, "cause", cause, "items", items)
        .put("place", is("waiting") ? sale.queue.place(this) : null)
        .put("lot", shown == null ? null : shown.lot())
        .put("draw", shown == null ? null : shown.json());
  }

  JsonObject json() {
    JsonObject json =
        JsonObject.of("id", id, "sale", sale.id, "status", status, "buyer", customer.buyer())
            .put("reference", reference)
            .put("paymentReference", paymentReference)
            .put("items", Json.array(cart().keySet().stream().map(this::line)))
            .put("createdAt", Json.time(createdAt))
            .put("updatedAt", Json.time(updatedAt))
            .put("heldAt", Json.time(heldAt))
            .put("expiresAt", Json.time(expiresAt))
            .put("confirmedAt", Json.time(confirmedAt));
    List<JsonArray> alternatives = carts.stream().skip(1).map(Json::lines).toList();
    JsonObject.of("weight", weight > 1 ? weight : null, "choice", choice, "cause", cause)
        .put("alternatives", alternatives.isEmpty() ? null : new JsonArray(alternatives))
        .put("erased", erased ? true : null)
        .stream()
        .filter(field -> field.getValue() != null)
        .forEach(field -> json.put(field.getKey(), field.getValue()));
    return json;
  }

  private void apply(String action, JsonObject body) {
    String payment = body.getString("paymentReference");
    List<String> identities = Customer.identitiesOf(body);
    switch (status + " " + action) {
      case "held confirm" -> {
        customer = sale.checkout.identify(this, identities);
        confirm(payment, JsonObject.of());
      }
      case "held extend" -> extend(body.getLong("seconds"), identities);
      case "waiting change" -> changeWaiting(Json.carts(body));
      case "held change" -> changeHeld(Json.carts(body));
      case "waiting cancel", "held cancel", "expired cancel" ->
          cancel(body.getBoolean("force", false) ? "staff" : "shop", body.getString("reason"));
      case "confirmed confirm" -> confirmAgain(payment, identities);
      case "confirmed refund" -> refund(body);
      case "confirmed exchange" -> exchange(Json.cart(body), body.getString("reason"));
      case "expired confirm" -> {
        if (!body.getBoolean("reacquire", false)) {
          throw conflict();
        }
        checkNotErased();
        sale.checkout.checkReacquisition(this, identities);
        customer = customer.with(identities);
        confirm(payment, JsonObject.of());
      }
      case "confirmed erase", "cancelled erase", "expired erase", "refunded erase" -> erase();
      case "cancelled cancel" -> {}
      default -> throw conflict();
    }
  }

  private Refused conflict() {
    return new Refused(409, "purchase-" + status, JsonObject.of("purchase", json()));
  }

  private JsonObject line(String sku) {
    return JsonObject.of("sku", sku, "quantity", cart().get(sku))
        .put("refunded", refunded.getOrDefault(sku, 0L))
        .put("restocked", restocked.getOrDefault(sku, 0L));
  }

  private void hold(int chosen, long seconds, JsonObject facts) {
    choice = carts.size() > 1 ? chosen : null;
    carts = List.of(carts.get(chosen));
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

  private void confirmAgain(String payment, List<String> identities) {
    if (erased) {
      return;
    }
    if (payment != null && paymentReference != null && !payment.equals(paymentReference)) {
      throw conflict();
    }
    boolean isFirstPayment = payment != null && paymentReference == null;
    boolean isIdentified = identify(identities);
    if (isFirstPayment) {
      paymentReference = payment;
      paymentSeq = feed.seq() + 1;
    }
    if (isFirstPayment || isIdentified) {
      become("confirmed", "payment-recorded", JsonObject.of());
    }
    feed.reached("confirm confirmed: records the payment", isFirstPayment);
  }

  private void extend(long seconds, List<String> identities) {
    boolean isIdentified = identify(identities);
    Instant latest = heldAt.plusSeconds(sale.rules().maxHoldSeconds());
    Instant deadline = Collections.min(List.of(feed.now().plusSeconds(seconds), latest));
    if (deadline.isAfter(expiresAt) || isIdentified) {
      feed.reached(
          "extend held: to a turn's maximum", entry == Entry.QUEUE && deadline.equals(latest));
      expiresAt = Collections.max(List.of(deadline, expiresAt));
      become("held", "extended", JsonObject.of());
    }
  }

  /** Answers whether any was new. */
  private boolean identify(List<String> identities) {
    Customer before = customer;
    customer = sale.checkout.identify(this, identities);
    return !customer.equals(before);
  }

  private void changeWaiting(List<Map<String, Long>> wanted) {
    boolean grows = sale.checkout.checkWaitingCarts(this, wanted);
    if (wanted.equals(carts)) {
      return;
    }
    if (sale.queue.mustRejoin(this, grows)) {
      sale.queue.leave(this);
      drawEntry = sale.queue.join(this, weight);
    }
    adopt(wanted, "changed", false, null);
  }

  private void changeHeld(List<Map<String, Long>> wanted) {
    if (wanted.size() > 1) {
      throw new Refused(400, "invalid-request");
    }
    boolean presale = sale.checkout.checkHeldCart(this, wanted.get(0));
    if (!wanted.equals(carts)) {
      adopt(wanted, "changed", presale, null);
    }
  }

  private void exchange(Map<String, Long> wanted, String reason) {
    checkNotErased();
    if (!refunded.isEmpty()) {
      throw new Refused(409, "purchase-refunded", JsonObject.of("purchase", json()));
    }
    if (!wanted.equals(cart())) {
      adopt(List.of(wanted), "exchanged", sale.checkout.checkExchange(this, wanted), reason);
    }
  }

  private void adopt(List<Map<String, Long>> wanted, String event, boolean presale, String reason) {
    JsonObject facts = JsonObject.of("previousItems", Json.lines(cart()), "reason", reason);
    carts = wanted;
    become(status, event, presale ? facts.put("presale", true) : facts);
  }

  private void erase() {
    if (!erased) {
      erased = true;
      customer = Customer.NOBODY;
      reference = null;
      paymentReference = null;
      become(status, "erased", JsonObject.of());
      feed.reached("erase: with a lot", drawEntry != null && !drawEntry.isPending());
    }
  }

  private void checkNotErased() {
    if (erased) {
      throw new Refused(409, "purchase-erased");
    }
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
    Map<String, Long> asked = body.containsKey("items") ? Json.cart(body) : cart();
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
    ModelDraw.Entry entryThen = drawEntry;
    feed.add(
        "purchase-" + event,
        head.mergeIn(facts).put("purchase", json()),
        stored -> erased ? withoutText(stored, entryThen) : stored);
  }

  private static JsonObject withoutText(JsonObject event, ModelDraw.Entry entry) {
    JsonObject shown = event.copy().putNull("reason");
    shown
        .getJsonObject("purchase")
        .putNull("buyer")
        .putNull("reference")
        .putNull("paymentReference")
        .put("erased", true);
    return entry == null || entry.isPending() ? shown : shown.put("lot", entry.lot());
  }
}
