package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import dev.stockade.model.ModelPurchase.Entry;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Who may take units: the contract's checks, in its order. */
record ModelCheckout(ModelSale sale) {
  private static final int MOST_IDENTITIES = 5;
  private static final Set<String> REASONS_TO_WAIT =
      Set.of(
          "sale-paused", "sale-not-open", "item-paused", "sold-out", "all-held", "others-waiting");

  /** How an order gets in, and unless it waits, with which of its carts. */
  record Admission(Entry entry, int choice) {}

  Admission admit(JsonObject order) {
    Customer customer = Customer.of(order);
    List<Map<String, Long>> carts = Json.carts(order);
    boolean wait = order.getBoolean("wait", false);
    if (wait && sale.rules().queue() == null) {
      throw new Refused(422, "no-queue");
    }
    if (wait && customer.buyer() == null) {
      throw new Refused(422, "buyer-required");
    }
    boolean presale = order.getBoolean("presale", false) && isPresale();
    try {
      checkOpen(presale);
      checkOrder(order, true);
      int choice = choose(carts, presale);
      sale.feed.reached("buy: while others wait", !presale && !sale.queue.waiting().isEmpty());
      sale.feed.reached("buy: a later choice at once", choice > 0);
      return new Admission(presale ? Entry.PRESALE : Entry.DIRECT, choice);
    } catch (Refused refused) {
      sale.feed.reached("presale: never waits", presale && wait && refused.isAny(REASONS_TO_WAIT));
      if (!wait || presale || !refused.isAny(REASONS_TO_WAIT)) {
        throw refused;
      }
      sale.feed.reached("join: for a paused item", refused.isAny(Set.of("item-paused")));
    }
    checkOrder(order, false);
    sale.queue.checkJoinable();
    if (sale.queue.hasWaiting(customer.buyer())) {
      throw new Refused(409, "already-waiting");
    }
    return new Admission(Entry.QUEUE, 0);
  }

  void checkReacquisition(ModelPurchase purchase, List<String> sent) {
    checkNotPaused();
    Customer known = withIdentities(purchase, sent);
    sale.blocks.check(known);
    sale.stock.checkNotPaused(purchase.cart().keySet());
    // It was sold without a buyer, so a limit that came later can only bound its own cart.
    new ModelLimits(sale, sent)
        .check(
            known.buyer() == null ? new Customer("", known.identities()) : known,
            List.of(),
            purchase.carts());
    checkStock(purchase.needs(), purchase.cart());
    if (!sale.state().equals("closed")) {
      checkPassing(purchase.needs(), false);
    }
  }

  /** Checks identities that come late. Answers the customer who has them too. */
  Customer identify(ModelPurchase purchase, List<String> sent) {
    Customer known = withIdentities(purchase, sent);
    List<String> added = new ArrayList<>(known.identities());
    added.removeAll(purchase.customer().identities());
    sale.blocks.check(new Customer(null, added));
    ModelLimits limits = new ModelLimits(sale, sent);
    limits.counted(purchase).forEach(cart -> limits.checkNewIdentities(added, cart));
    sale.feed.reached("identity: added late", !added.isEmpty());
    sale.feed.reached("identity: known already", added.isEmpty() && !sent.isEmpty());
    return known;
  }

  /** Answers whether any new cart asks for more than each of the old ones. */
  boolean checkWaitingCarts(ModelPurchase purchase, List<Map<String, Long>> carts) {
    boolean grows = !carts.stream().allMatch(cart -> asksNoMore(cart, purchase));
    if (grows) {
      if (sale.state().equals("closed")) {
        throw new Refused(409, "sale-closed");
      }
      carts.forEach(sale.stock::checkForSale);
      new ModelLimits(sale).check(purchase.customer(), purchase.carts(), carts);
      if (!purchase.awaitsDraw()) {
        sale.queue.checkJoinable();
      }
    }
    Long limit = sale.rules().limitPerBuyer();
    sale.feed.reached(
        "new cart: shrinks above a limit",
        !grows && limit != null && Json.total(carts.get(0)) > limit);
    return grows;
  }

  /** Answers whether it grows by right of the presale, and so may pass those who wait. */
  boolean checkHeldCart(ModelPurchase purchase, Map<String, Long> cart) {
    if (asksNoMore(cart, purchase)) {
      return false;
    }
    boolean presale = isInPresale(purchase);
    checkOpen(presale);
    sale.stock.checkForSale(cart);
    checkGrowth(purchase, cart, presale);
    sale.feed.reached("new cart: grows in the presale", presale);
    return presale;
  }

  /** Answers whether it is made by right of the presale. */
  boolean checkExchange(ModelPurchase purchase, Map<String, Long> cart) {
    boolean presale = isInPresale(purchase);
    boolean closed = sale.state().equals("closed");
    checkNotPaused();
    if (!closed) {
      checkOpen(presale);
    }
    sale.stock.checkForSale(cart);
    sale.blocks.check(purchase.customer());
    checkGrowth(purchase, cart, presale || closed);
    sale.feed.reached(
        "exchange confirmed: passes somebody after the close",
        closed && sale.queue.wouldBePassed(growth(purchase, cart).keySet()));
    return presale;
  }

  private static boolean asksNoMore(Map<String, Long> cart, ModelPurchase purchase) {
    return purchase.carts().stream().anyMatch(old -> Json.surplus(cart, old).isEmpty());
  }

  private void checkOrder(JsonObject order, boolean refusePaused) {
    List<Map<String, Long>> carts = Json.carts(order);
    carts.forEach(sale.stock::checkForSale);
    sale.blocks.check(Customer.of(order));
    if (refusePaused && carts.stream().allMatch(sale.stock::isPaused)) {
      sale.stock.checkNotPaused(carts.get(0).keySet());
    }
    new ModelLimits(sale, Customer.identitiesOf(order)).check(Customer.of(order), List.of(), carts);
  }

  /** The first cart that can be had now. If none can, the first is refused. */
  private int choose(List<Map<String, Long>> carts, boolean presale) {
    List<Refused> refusals = new ArrayList<>();
    for (Map<String, Long> cart : carts) {
      try {
        Map<String, Long> needs = sale.stock.needs(cart);
        sale.stock.checkNotPaused(cart.keySet());
        checkStock(needs, cart);
        if (presale) {
          sale.feed.reached("presale: passes somebody", sale.queue.wouldBePassed(needs.keySet()));
        } else {
          checkPassing(needs, sale.queue.isPaced());
        }
        return refusals.size();
      } catch (Refused refused) {
        refusals.add(refused);
      }
    }
    throw refusals.get(0);
  }

  private void checkGrowth(ModelPurchase purchase, Map<String, Long> cart, boolean mayPass) {
    Map<String, Long> more = growth(purchase, cart);
    Set<String> grown = new LinkedHashSet<>(cart.keySet());
    grown.removeIf(
        sku -> !more.containsKey(sku) && cart.get(sku) <= purchase.cart().getOrDefault(sku, 0L));
    sale.stock.checkNotPaused(grown);
    new ModelLimits(sale).check(purchase.customer(), purchase.carts(), List.of(cart));
    checkStock(more, cart);
    if (!mayPass) {
      checkPassing(more, false);
    }
  }

  private Map<String, Long> growth(ModelPurchase purchase, Map<String, Long> cart) {
    return Json.surplus(sale.stock.needs(cart), purchase.needs());
  }

  private static Customer withIdentities(ModelPurchase purchase, List<String> sent) {
    Customer known = purchase.customer().with(sent);
    if (known.identities().size() > MOST_IDENTITIES) {
      throw new Refused(400, "invalid-request");
    }
    return known;
  }

  private boolean isPresale() {
    return sale.rules().isPresale(sale.feed.now());
  }

  private boolean isInPresale(ModelPurchase purchase) {
    return purchase.entry == Entry.PRESALE && isPresale();
  }

  /** For what still works once the sale has closed. */
  private void checkNotPaused() {
    if (sale.rules().paused()) {
      throw new Refused(409, "sale-paused");
    }
  }

  private void checkOpen(boolean presale) {
    String state = sale.state();
    if (state.equals("closed") || state.equals("paused")) {
      throw new Refused(409, "sale-" + state);
    }
    if (state.equals("scheduled") && !presale) {
      throw new Refused(
          409, "sale-not-open", JsonObject.of("opensAt", Json.time(sale.rules().opensAt())));
    }
  }

  private void checkStock(Map<String, Long> needs, Map<String, Long> cart) {
    sale.feed.reached(
        "shortage: of a used item alone", sale.stock.has(cart) && !sale.stock.has(needs));
    sale.stock.checkAvailable(needs);
  }

  private void checkPassing(Map<String, Long> needs, boolean paced) {
    if (paced || sale.queue.wouldBePassed(needs.keySet())) {
      throw new Refused(409, "others-waiting");
    }
  }
}
