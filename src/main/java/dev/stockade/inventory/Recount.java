package dev.stockade.inventory;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rebuilds a sale's counts from its events, in memory that grows with its items alone. */
public final class Recount {
  private final Map<String, Movement> items = new LinkedHashMap<>();
  private final Map<Status, Long> purchases = new EnumMap<>(Status.class);
  private final Map<Status, Long> units = new EnumMap<>(Status.class);
  private long turns;
  private long joined;

  public void apply(Event event) {
    event.movements().forEach(moved -> items.merge(moved.sku(), moved, Movement::plus));
    if (event instanceof Event.OfPurchase change) {
      Purchase purchase = change.purchase();
      long kept = purchase.cart().units() - purchase.refunded().units();
      count(purchase.status(), 1, kept);
      if (change.previousStatus() != null) {
        long before =
            change.previousCart() != null
                ? change.previousCart().items().units()
                : kept + (change.refund() == null ? 0 : change.refund().items().units());
        count(change.previousStatus(), -1, -before);
      }
      turns += change.turn() ? 1 : 0;
      joined += change.kind() == Event.Kind.PURCHASE_WAITING ? 1 : 0;
    }
  }

  private void count(Status status, long morePurchases, long moreUnits) {
    purchases.merge(status, morePurchases, Long::sum);
    units.merge(status, moreUnits, Long::sum);
  }

  /** Compares the events applied so far with the sale as it stood after the last of them. */
  public Audit compareWith(Sale live) {
    List<Audit.Discrepancy> counters = new ArrayList<>();
    Map<String, Movement> unseen = new LinkedHashMap<>(items);
    for (Sale.Item item : live.items()) {
      Movement recounted =
          requireNonNullElse(unseen.remove(item.sku()), Movement.ofStock(item.sku(), 0));
      compare(item.sku(), recounted.counts(), item.counts(), counters);
      counters.add(new Audit.Discrepancy(item.sku(), "wanted", recounted.wanted(), item.wanted()));
    }
    unseen.forEach((sku, recounted) -> compare(sku, recounted.counts(), Counts.ZERO, counters));
    compare(
        null,
        items.values().stream().map(Movement::counts).reduce(Counts.ZERO, Counts::plus),
        live.totals(),
        counters);
    Sale.Figures figures = live.figures();
    for (Status status : Status.values()) {
      String counter = status == Status.WAITING ? "waiting" : "purchases." + status.word();
      counters.add(
          new Audit.Discrepancy(
              null, counter, purchases.getOrDefault(status, 0L), figures.purchases(status)));
    }
    counters.add(
        new Audit.Discrepancy(
            null, "units.held", units.getOrDefault(Status.HELD, 0L), figures.unitsHeld()));
    counters.add(
        new Audit.Discrepancy(
            null, "units.sold", units.getOrDefault(Status.CONFIRMED, 0L), figures.unitsSold()));
    counters.add(new Audit.Discrepancy(null, "turns", turns, figures.turns()));
    counters.add(new Audit.Discrepancy(null, "joined", joined, figures.joined()));
    return new Audit(
        live.seq(),
        counters.stream().filter(counter -> counter.recounted() != counter.live()).toList(),
        List.of());
  }

  private static void compare(
      @Nullable String sku, Counts recounted, Counts live, List<Audit.Discrepancy> counters) {
    counters.add(new Audit.Discrepancy(sku, "available", recounted.available(), live.available()));
    counters.add(new Audit.Discrepancy(sku, "held", recounted.held(), live.held()));
    counters.add(new Audit.Discrepancy(sku, "sold", recounted.sold(), live.sold()));
  }
}
