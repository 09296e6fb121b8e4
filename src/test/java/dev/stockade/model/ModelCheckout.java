package dev.stockade.model;

import dev.stockade.model.Expected.Refused;
import dev.stockade.model.ModelPurchase.Entry;
import io.vertx.core.json.JsonObject;
import java.util.Map;
import java.util.Set;

/** Who may take units: the contract's checks, in its order. */
record ModelCheckout(ModelSale sale) {
  private static final Set<String> REASONS_TO_WAIT =
      Set.of("sale-paused", "sale-not-open", "sold-out", "all-held", "others-waiting");

  Entry admit(JsonObject order) {
    Customer customer = Customer.of(order);
    Map<String, Long> cart = Json.cart(order);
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
      checkCart(customer, Map.of(), cart);
      Map<String, Long> needs = sale.stock.needs(cart);
      checkStock(needs, cart);
      if (presale) {
        sale.feed.reached("presale: passes somebody", sale.queue.wouldBePassed(needs.keySet()));
        return Entry.PRESALE;
      }
      checkPassing(needs, sale.queue.isPaced());
      sale.feed.reached("buy: while others wait", !sale.queue.waiting().isEmpty());
      return Entry.DIRECT;
    } catch (Refused refused) {
      sale.feed.reached("presale: never waits", presale && wait && refused.isAny(REASONS_TO_WAIT));
      if (!wait || presale || !refused.isAny(REASONS_TO_WAIT)) {
        throw refused;
      }
    }
    checkCart(customer, Map.of(), cart);
    if (sale.queue.hasWaiting(customer.buyer())) {
      throw new Refused(409, "already-waiting");
    }
    return Entry.QUEUE;
  }

  void checkReacquisition(ModelPurchase purchase) {
    if (sale.rules().paused()) {
      throw new Refused(409, "sale-paused");
    }
    // It was sold without a buyer, so a limit that came later can only bound its own cart.
    Customer known = purchase.customer;
    checkCart(
        known.buyer() == null ? new Customer("", known.identities()) : known,
        Map.of(),
        purchase.cart());
    checkStock(purchase.needs(), purchase.cart());
    if (!sale.state().equals("closed")) {
      checkPassing(purchase.needs(), false);
    }
  }

  /** Answers whether it grows by right of the presale, and so may pass those who wait. */
  boolean checkNewCart(ModelPurchase purchase, Map<String, Long> cart) {
    if (purchase.is("waiting")) {
      if (sale.state().equals("closed") && !Json.surplus(cart, purchase.cart()).isEmpty()) {
        throw new Refused(409, "sale-closed");
      }
      cart.keySet().forEach(sale.stock::checkKnown);
      new ModelLimits(sale).checkGrowth(purchase.customer, purchase.cart(), cart);
    } else if (!Json.surplus(cart, purchase.cart()).isEmpty()) {
      boolean presale = purchase.entry == Entry.PRESALE && isPresale();
      checkOpen(presale);
      cart.keySet().forEach(sale.stock::checkKnown);
      new ModelLimits(sale).checkGrowth(purchase.customer, purchase.cart(), cart);
      Map<String, Long> more = Json.surplus(sale.stock.needs(cart), purchase.needs());
      checkStock(more, cart);
      sale.feed.reached("new cart: grows in the presale", presale);
      if (presale) {
        return true;
      }
      checkPassing(more, false);
    }
    return false;
  }

  private boolean isPresale() {
    return sale.rules().isPresale(sale.feed.now());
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

  private void checkCart(Customer customer, Map<String, Long> from, Map<String, Long> to) {
    to.keySet().forEach(sale.stock::checkKnown);
    new ModelLimits(sale).checkWhole(customer, from, to);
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
