package dev.stockade.inventory;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rebuilds a sale's counts from its events, in memory that grows with its items alone. */
public final class Recount {
  private final Map<String, Movement> items = new LinkedHashMap<>();
  private long waiting;

  public void apply(Event event) {
    event.movements().forEach(moved -> items.merge(moved.sku(), moved, Movement::plus));
    if (event instanceof Event.OfPurchase change) {
      waiting += change.purchase().status() == Status.WAITING ? 1 : 0;
      waiting -= change.previousStatus() == Status.WAITING ? 1 : 0;
    }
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
    counters.add(new Audit.Discrepancy(null, "waiting", waiting, live.waiting()));
    return new Audit(
        live.seq(),
        counters.stream().filter(counter -> counter.recounted() != counter.live()).toList());
  }

  private static void compare(
      @Nullable String sku, Counts recounted, Counts live, List<Audit.Discrepancy> counters) {
    counters.add(new Audit.Discrepancy(sku, "available", recounted.available(), live.available()));
    counters.add(new Audit.Discrepancy(sku, "held", recounted.held(), live.held()));
    counters.add(new Audit.Discrepancy(sku, "sold", recounted.sold(), live.sold()));
  }
}
