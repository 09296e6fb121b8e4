package dev.stockade.store.sale;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Sale;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.SaleCalls;
import dev.stockade.store.Snapshot;
import io.vertx.core.Future;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a sale is sold out, for a read that does not have all its items. Usually the totals
 * say. Where items share capacity they do not, so it remembers what the last whole read showed.
 */
final class SoldOutCheck {
  private static final int MOST_REMEMBERED = 10_000;

  /**
   * What a whole read showed.
   *
   * @param stillToBeHad one item that was not sold out, or null if the sale was
   */
  private record Finding(
      String catalogueVersion, long gains, long left, @Nullable String stillToBeHad) {
    /** A failover can bring units back without counting a gain, which the total then shows. */
    boolean hasGainedNothingBy(Snapshot later) {
      return catalogueVersion.equals(later.setup().catalogueVersion())
          && gains == later.counts().gains()
          && left >= later.totals().left();
    }
  }

  private final SaleCalls calls;
  private final Map<String, Finding> findings = new HashMap<>();

  SoldOutCheck(SaleCalls calls) {
    this.calls = calls;
  }

  Future<Outcome<Boolean>> of(Snapshot snapshot, List<Sale.Item> some, Deadline deadline) {
    boolean hasNoUnits = snapshot.totals().left() == 0;
    if (hasNoUnits || !snapshot.sharesCapacity() || anyToBeHad(some)) {
      return Future.succeededFuture(Outcome.done(hasNoUnits));
    }
    String sale = snapshot.setup().sale();
    Finding last = findings.get(sale);
    if (last != null && last.stillToBeHad() != null) {
      return Refusals.then(
          SomeItems.read(calls, sale, List.of(last.stillToBeHad()), deadline),
          read ->
              anyToBeHad(read.items())
                  ? Future.succeededFuture(Outcome.done(false))
                  : readWhole(sale, deadline));
    }
    return last != null && last.hasGainedNothingBy(snapshot)
        ? Future.succeededFuture(Outcome.done(true))
        : readWhole(sale, deadline);
  }

  private Future<Outcome<Boolean>> readWhole(String sale, Deadline deadline) {
    return calls
        .readWhole(sale, Durability.IMMEDIATE, deadline)
        .map(
            outcome ->
                outcome.map(
                    snapshot -> {
                      // The one with the most left will serve longest.
                      String item =
                          snapshot.whole().items().stream()
                              .filter(Sale.Item::isStillToBeHad)
                              .max(Comparator.comparingLong(Sale.Item::obtainable))
                              .map(Sale.Item::sku)
                              .orElse(null);
                      if (findings.size() >= MOST_REMEMBERED) {
                        findings.clear();
                      }
                      findings.put(sale, finding(snapshot, item));
                      return item == null;
                    }));
  }

  private static Finding finding(Snapshot snapshot, @Nullable String stillToBeHad) {
    return new Finding(
        snapshot.setup().catalogueVersion(),
        snapshot.counts().gains(),
        snapshot.totals().left(),
        stillToBeHad);
  }

  private static boolean anyToBeHad(List<Sale.Item> items) {
    return items.stream().anyMatch(Sale.Item::isStillToBeHad);
  }
}
