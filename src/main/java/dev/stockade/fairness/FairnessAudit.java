package dev.stockade.fairness;

import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Replays a sale's events, as the API shows them, up to the first that broke the queue's rule. */
public final class FairnessAudit {
  private final Shelves shelves = new Shelves();
  private final Waiters waiters = new Waiters(shelves);
  private final List<Draw> draws = new ArrayList<>();
  private final Set<String> presaleHolds = new HashSet<>();
  private Terms terms = Terms.NONE;
  private boolean drawn;
  private long heldCartUnits;
  private long seq;
  private Instant now = Instant.EPOCH;
  private long turns;
  private long takings;
  private @Nullable Breach breach;

  /** Takes the next event. Those after a breach are ignored. */
  public void replay(JsonObject event) {
    if (breach != null) {
      return;
    }
    try {
      seq++;
      require(event.getLong("seq") == seq, "event %d should have come here", seq);
      now = event.getInstant("at");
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

  /** One for each queue that the sale has had and drawn. */
  public List<Draw> draws() {
    return List.copyOf(draws);
  }

  public long turns() {
    return turns;
  }

  /** How often units were taken without a turn: by a purchase, a reacquire or a change. */
  public long takings() {
    return takings;
  }

  private void apply(JsonObject event) {
    switch (event.getString("type")) {
      case "sale-created" -> {
        adopt(Terms.of(event.getJsonObject("sale")));
        forEachItem(event.getJsonObject("sale"), item -> supply(item, true, "stock"));
      }
      case "sale-changed" -> adopt(Terms.of(event.getJsonObject("sale")));
      case "stock-changed" ->
          forEachItem(event, item -> supply(item, item.getBoolean("created"), "delta"));
      case "queue-drawn" -> draw(new Draw(event.getString("seed")));
      default -> {
        if (event.containsKey("purchase")) {
          follow(PurchaseEvent.of(event));
        }
      }
    }
  }

  private void adopt(Terms next) {
    // Or the sale could be shut again, and those who joined then would be drawn with the early
    // ones.
    require(!isDrawDue(), "the sale was changed while its draw was due");
    if (!Objects.equals(next.commitment(), terms.commitment())) {
      require(
          terms.commitment() == null || next.commitment() == null, "the commitment was replaced");
      require(waiters.size() == 0, "the queue was removed while %d waited", waiters.size());
      drawn = false;
    }
    terms = next;
  }

  private boolean isDrawDue() {
    return terms.commitment() != null && !drawn && terms.isOpen(now);
  }

  private void supply(JsonObject item, boolean created, String amount) {
    if (created) {
      shelves.create(item);
    }
    move(item.getString("sku"), item.getLong(amount));
  }

  private void draw(Draw draw) {
    require(!drawn, "the queue had been drawn already");
    require(
        draw.commitment().equals(terms.commitment()),
        "the seed's SHA-256 is %s, but the commitment was %s",
        draw.commitment(),
        terms.commitment());
    require(terms.isOpen(now), "the sale was not open");
    drawn = true;
    draws.add(draw);
    waiters.reorder(draw);
  }

  private void follow(PurchaseEvent event) {
    Units before = shelves.needs(event.previousCart());
    Units after = shelves.needs(event.cart());
    if (event.wasWaiting()) {
      Units waitedFor = waiters.needsOf(event.id());
      require(waitedFor != null, "purchase %s was not waiting", event.id());
      require(before.equals(waitedFor), "purchase %s had waited for another cart", event.id());
    }
    Units had = event.hadUnits() ? before : Units.NONE;
    Units has = event.hasUnits() ? after : Units.NONE;
    Units taken = has.beyond(had);
    if (!taken.isEmpty()) {
      checkTaking(event, taken);
    }

    keepPlace(event, after);
    taken.bySku().forEach((sku, quantity) -> move(sku, -quantity));
    had.beyond(has).bySku().forEach(this::move);
    shelves.needs(event.restocked()).bySku().forEach(this::move);
    heldCartUnits += event.heldCartUnitsGained();
    if (!event.status().equals("held")) {
      presaleHolds.remove(event.id());
    } else if (event.presale()) {
      presaleHolds.add(event.id());
    }
  }

  private void checkTaking(PurchaseEvent event, Units taken) {
    String id = event.id();
    String lacking = shelves.lacking(taken);
    require(lacking == null, "purchase %s took more of %s than there was", id, lacking);
    if (event.wasWaiting()) {
      checkOpenAndUnpaced(id);
      String due = waiters.firstThatFits();
      require(id.equals(due), "the turn went to purchase %s, but was due to %s", id, due);
      turns++;
      return;
    }
    takings++;
    if (event.presale()) {
      require(
          event.isNew() || presaleHolds.contains(id),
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
    require(terms.isOpen(now), "purchase %s took units while the sale was not open", id);
    require(!isDrawDue(), "purchase %s took units before the draw", id);
    require(
        heldCartUnits < terms.maxHeld(),
        "purchase %s took units while %d were held, and maxHeld was %d",
        id,
        heldCartUnits,
        terms.maxHeld());
  }

  private void keepPlace(PurchaseEvent event, Units needs) {
    String id = event.id();
    if (!event.status().equals("waiting")) {
      if (event.wasWaiting()) {
        waiters.leave(id);
      }
    } else if (!event.wasWaiting()) {
      require(terms.commitment() != null, "purchase %s waited in a sale with no queue", id);
      require(event.isNew() && waiters.needsOf(id) == null, "purchase %s joined twice", id);
      require(!isDrawDue(), "purchase %s entered the draw after the opening", id);
      waiters.join(id, event.buyer(), needs, seq);
    } else if (drawn && !event.cart().beyond(event.previousCart()).isEmpty()) {
      waiters.leave(id);
      waiters.join(id, event.buyer(), needs, seq);
    } else {
      waiters.changeInPlace(id, needs);
    }
  }

  private void move(String sku, long delta) {
    long before = shelves.available(sku);
    shelves.add(sku, delta);
    waiters.stockMoved(sku, before, before + delta);
  }

  private static void forEachItem(JsonObject holder, Consumer<JsonObject> action) {
    JsonArray items = holder.getJsonArray("items");
    for (int i = 0; i < items.size(); i++) {
      action.accept(items.getJsonObject(i));
    }
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among the dependencies.
  private static void require(boolean obeyed, String reason, @Nullable Object... facts) {
    if (!obeyed) {
      throw new Unfair(String.format(Locale.ROOT, reason, facts));
    }
  }
}
