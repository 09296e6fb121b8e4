package dev.stockade.audit;

import dev.stockade.inventory.Audit;
import dev.stockade.inventory.Recount;
import dev.stockade.inventory.Status;
import dev.stockade.store.Setup;
import dev.stockade.store.Snapshot;
import dev.stockade.store.format.Block;
import dev.stockade.store.format.CartCodec;
import dev.stockade.store.format.EventCodec;
import dev.stockade.store.format.StoredItem;
import dev.stockade.store.format.StoredRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Recounts a sale's counters as the ordinary audit does, and each item's waiters besides. */
final class CounterCheck implements Replay.Visitor {
  private static final StoredRecord.Owners NOBODY = new StoredRecord.Owners(null, List.of(), 0);

  private final Snapshot snapshot;
  private final Recount recount = new Recount();
  private final Map<String, Long> waiters = new HashMap<>();

  CounterCheck(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  @Override
  public void visit(long seq, Block.Entry entry) {
    Setup setup = snapshot.setup();
    if (!(entry instanceof Block.OfPurchase event)) {
      recount.apply(EventCodec.decode(seq, (Block.OfSale) entry, setup.catalogue()));
      return;
    }
    Block.Stamp stamp = event.stamp();
    // Counting needs nothing of the record, which may be what is damaged.
    StoredRecord blank =
        new StoredRecord(
            event.id(),
            stamp.state(),
            event.at(),
            null,
            null,
            null,
            event.at(),
            "",
            1,
            NOBODY,
            null,
            null);
    recount.apply(
        EventCodec.decode(
            setup.sale(), seq, event, blank, null, setup.catalogue(), setup.draws(0)));
    if (stamp.previousStatus() == Status.WAITING) {
      countWaiter(
          stamp.notes().has("previous")
              ? CartCodec.decode(stamp.notes().bytes("previous"), setup.catalogue())
              : stamp.state().carts(),
          -1);
    }
    if (stamp.state().status() == Status.WAITING) {
      countWaiter(stamp.state().carts(), 1);
    }
  }

  /** Once it has seen the events up to the snapshot. */
  List<Audit.Discrepancy> compare() {
    List<Audit.Discrepancy> off =
        new ArrayList<>(recount.compareWith(snapshot.whole()).discrepancies());
    for (StoredItem item : snapshot.items()) {
      String sku = snapshot.setup().catalogue().at(item.position()).sku();
      long recounted = waiters.getOrDefault(sku, 0L);
      if (recounted != item.waiters()) {
        off.add(new Audit.Discrepancy(sku, "waiters", recounted, item.waiters()));
      }
    }
    return off;
  }

  private void countWaiter(List<CartCodec.Expanded> carts, long sign) {
    Takings.mostOf(carts).keySet().forEach(sku -> waiters.merge(sku, sign, Long::sum));
  }
}
