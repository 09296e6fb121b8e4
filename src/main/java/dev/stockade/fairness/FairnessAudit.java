package dev.stockade.fairness;

import static dev.stockade.fairness.Unfair.require;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replays a sale's events, as the API shows them, up to the first that broke the queue's rule. */
public final class FairnessAudit {
  /**
   * What the audit met and could not judge.
   *
   * @param erasedLots lots that decided a place, and that it could not work out for want of a buyer
   * @param blocked purchases that blocks cancelled
   * @param openingsWithoutDraw how often the opening moved into the future with no new draw
   * @param yetToBeCancelled purchases whose queue has ended, and whose events are still to come
   */
  public record Caveats(
      long erasedLots, long blocked, long openingsWithoutDraw, long yetToBeCancelled) {}

  private final Shelves shelves = new Shelves();
  private final Waiters waiters = new Waiters(shelves);
  private final QueueReplay queue;
  private final Set<String> madeInPresale = new HashSet<>();
  private long heldCartUnits;
  private long seq;
  private Instant now = Instant.EPOCH;
  private long turns;
  private long takings;
  private long blocked;
  private @Nullable Breach breach;

  public FairnessAudit() {
    this(false);
  }

  /**
   * Earlier releases held one draw only, and a feed does not say which release wrote it. With
   * {@code allowsSingleDraw}, a later opening that has no draw is counted instead of refused.
   */
  public FairnessAudit(boolean allowsSingleDraw) {
    queue = new QueueReplay(waiters, allowsSingleDraw);
  }

  /** Takes the next event. Those after a breach are ignored. */
  public void replay(JsonObject event) {
    if (breach != null) {
      return;
    }
    try {
      seq++;
      require(event.getLong("seq") == seq, "event %d should have come here", seq);
      now = event.getInstant("at");
      queue.passTimeTo(now);
      apply(event);
    } catch (Unfair unfair) {
      breach =
          new Breach(
              event.getLong("seq"), event.getString("type"), String.valueOf(unfair.getMessage()));
    }
  }

  public @Nullable Breach breach() {
    return breach;
  }

  public long seq() {
    return seq;
  }

  /** Every draw that the sale has had, in order. */
  public List<Draw> draws() {
    return queue.draws();
  }

  public long turns() {
    return turns;
  }

  /** How often units were taken without a turn: by a purchase, reacquire, change or exchange. */
  public long takings() {
    return takings;
  }

  public Caveats caveats() {
    return new Caveats(
        queue.trustedLots(), blocked, queue.openingsWithoutDraw(), queue.yetToBeCancelled());
  }

  private void apply(JsonObject event) {
    switch (event.getString("type")) {
      case "sale-created" -> {
        queue.adopt(Terms.of(event.getJsonObject("sale")));
        forEachItem(event.getJsonObject("sale"), item -> supply(item, true, "stock"));
      }
      case "sale-changed" -> {
        queue.adopt(Terms.of(event.getJsonObject("sale")));
        forEachItem(event.getJsonObject("sale"), this::pauseOrResume);
      }
      case "stock-changed" ->
          forEachItem(event, item -> supply(item, item.getBoolean("created"), "delta"));
      case "queue-drawn" -> queue.draw(new Draw(event.getString("seed")));
      default -> {
        if (event.containsKey("purchase")) {
          follow(PurchaseEvent.of(event));
        }
      }
    }
  }

  private void supply(JsonObject item, boolean created, String amount) {
    if (created) {
      shelves.create(item);
      pauseOrResume(item);
    }
    move(item.getString("sku"), item.getLong(amount));
  }

  private void pauseOrResume(JsonObject item) {
    String sku = item.getString("sku");
    if (item.containsKey("paused")) {
      changeShelf(sku, () -> shelves.setPaused(sku, item.getBoolean("paused")));
    }
  }

  private void follow(PurchaseEvent event) {
    boolean isTurn = queue.follow(event, seq);
    Units oldCart = event.hadUnits() ? event.previousCart() : Units.NONE;
    Units newCart = event.hasUnits() ? event.cart() : Units.NONE;
    Units had = shelves.needs(oldCart);
    Units has = shelves.needs(newCart);
    Units taken = has.beyond(had);
    checkSupply(event.id(), newCart.beyond(oldCart), taken);
    if (isTurn) {
      checkOpenAndUnpaced(event.id());
      queue.giveTurn(event);
      turns++;
    } else if (!taken.isEmpty()) {
      checkTaking(event, taken);
      takings++;
    }
    taken.bySku().forEach((sku, quantity) -> move(sku, -quantity));
    had.beyond(has).bySku().forEach(this::move);
    shelves.needs(event.restocked()).bySku().forEach(this::move);
    heldCartUnits += event.heldCartUnitsGained();
    if (event.isNew() && event.presale()) {
      madeInPresale.add(event.id());
    }
    if (event.cause().equals("blocked")) {
      require(
          event.wasWaiting() || event.previousStatus().equals("held"),
          "a block cancelled purchase %s, which was %s",
          event.id(),
          event.previousStatus());
      blocked++;
    }
  }

  private void checkSupply(String id, Units gainedLines, Units taken) {
    for (String sku : shelves.needs(gainedLines).bySku().keySet()) {
      require(!shelves.isPaused(sku), "purchase %s got %s while it was paused", id, sku);
    }
    String lacking = shelves.lacking(taken);
    require(lacking == null, "purchase %s took more of %s than there was", id, lacking);
  }

  private void checkTaking(PurchaseEvent event, Units taken) {
    String id = event.id();
    Terms terms = queue.terms();
    if (event.previousStatus().equals("confirmed") && terms.isClosed(now)) {
      return; // An exchange after the close may pass anybody.
    }
    if (event.presale()) {
      require(
          event.isNew() || madeInPresale.contains(id),
          "purchase %s was not made in the presale",
          id);
      require(terms.isPresale(now), "purchase %s was served as a presale while none ran", id);
      return;
    }
    if (event.isNew()) {
      checkOpenAndUnpaced(id);
    } else if (event.hadUnits()) {
      require(terms.isOpen(now), "purchase %s grew while the sale was not open", id);
    }
    if (!terms.isClosed(now)) {
      String passed = waiters.passedBy(taken);
      require(passed == null, "purchase %s passed %s, whose cart fitted", id, passed);
    }
  }

  private void checkOpenAndUnpaced(String id) {
    Terms terms = queue.terms();
    require(terms.isOpen(now), "purchase %s took units while the sale was not open", id);
    require(!queue.isDrawDue(), "purchase %s took units before the draw", id);
    require(
        heldCartUnits < terms.maxHeld() || terms.hasEnded(now),
        "purchase %s took units while %d were held, and maxHeld was %d",
        id,
        heldCartUnits,
        terms.maxHeld());
  }

  private void move(String sku, long delta) {
    changeShelf(sku, () -> shelves.add(sku, delta));
  }

  private void changeShelf(String sku, Runnable change) {
    long before = shelves.onSale(sku);
    change.run();
    waiters.stockMoved(sku, before, shelves.onSale(sku));
  }

  private static void forEachItem(JsonObject holder, Consumer<JsonObject> action) {
    JsonArray items = holder.getJsonArray("items");
    for (int i = 0; i < items.size(); i++) {
      action.accept(items.getJsonObject(i));
    }
  }
}
