package dev.stockade.inventory;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rebuilds a sale's counts from its events, in memory that grows with its items alone. */
public final class Recount {
  private final Map<String, Counts> items = new LinkedHashMap<>();

  public void apply(Event event) {
    if (event instanceof Event.SaleCreated created) {
      created.items().forEach(item -> add(item.sku(), new Counts(item.stock(), 0, 0)));
    } else if (event instanceof Event.StockChanged changed) {
      changed.items().forEach(item -> add(item.sku(), new Counts(item.delta(), 0, 0)));
    } else if (event instanceof Event.PurchaseChanged changed) {
      apply(changed);
    }
  }

  private void apply(Event.PurchaseChanged event) {
    Event.Refund refund = event.refund();
    if (refund != null) {
      for (Cart.Line line : refund.items().lines()) {
        add(line.sku(), new Counts(refund.restock() ? line.quantity() : 0, 0, -line.quantity()));
      }
      return;
    }
    for (Cart.Line line : event.purchase().cart().lines()) {
      add(line.sku(), unitsOf(event.previousStatus(), -line.quantity()));
      add(line.sku(), unitsOf(event.purchase().status(), line.quantity()));
    }
  }

  /** Compares the events applied so far with the sale as it stood after the last of them. */
  public Audit compareWith(Sale live) {
    List<Audit.Discrepancy> found = new ArrayList<>();
    Map<String, Counts> unseen = new LinkedHashMap<>(items);
    for (Sale.Item item : live.items()) {
      compare(
          item.sku(),
          requireNonNullElse(unseen.remove(item.sku()), Counts.ZERO),
          item.counts(),
          found);
    }
    unseen.forEach((sku, counts) -> compare(sku, counts, Counts.ZERO, found));
    compare(null, items.values().stream().reduce(Counts.ZERO, Counts::plus), live.totals(), found);
    return new Audit(live.seq(), List.copyOf(found));
  }

  private void add(String sku, Counts counts) {
    items.merge(sku, counts, Counts::plus);
  }

  private static Counts unitsOf(@Nullable Status status, long units) {
    if (status == Status.HELD) {
      return new Counts(0, units, 0);
    }
    return status == Status.CONFIRMED ? new Counts(0, 0, units) : new Counts(units, 0, 0);
  }

  private static void compare(
      @Nullable String sku, Counts recounted, Counts live, List<Audit.Discrepancy> found) {
    Stream.of(
            new Audit.Discrepancy(sku, "available", recounted.available(), live.available()),
            new Audit.Discrepancy(sku, "held", recounted.held(), live.held()),
            new Audit.Discrepancy(sku, "sold", recounted.sold(), live.sold()))
        .filter(counter -> counter.recounted() != counter.live())
        .forEach(found::add);
  }
}
