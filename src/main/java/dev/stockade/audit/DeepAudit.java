package dev.stockade.audit;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Audit;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Status;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.Snapshot;
import dev.stockade.store.Steps;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import java.util.stream.Stream;

/**
 * Checks all that a sale stores against its feed: counters, records, owners, places in the queue
 * and deadlines. It replays the feed once, and then walks each of the sale's keys.
 */
public final class DeepAudit {
  private DeepAudit() {}

  public static Future<Outcome<Audit>> run(
      StoreContext context, String sale, Deadline deadline, Steps steps) {
    return Refusals.then(
        context.calls().readWhole(sale, Durability.DURABLE, deadline),
        start ->
            run(new SaleReader(context.calls(), start, steps), start)
                .map(Outcome::done)
                .recover(
                    cause ->
                        cause instanceof SaleReader.RefusedException refused
                            ? Future.succeededFuture(Outcome.refused(refused.refusal))
                            : Future.failedFuture(cause)));
  }

  private static Future<Audit> run(SaleReader reader, Snapshot start) {
    long purchases =
        Stream.of(Status.values()).mapToLong(start.counts().figures()::purchases).sum();
    // The counters may be what is damaged.
    PurchaseTable table = new PurchaseTable(Math.min(purchases, start.seq()));
    DamageReport findings = new DamageReport();
    Scope scope = new Scope(reader, new Replay(reader, table, findings), table, findings);
    CounterCheck counters = new CounterCheck(start);
    return scope
        .replay()
        .follow(counters)
        .compose(done -> new RecordCheck(scope).run())
        .compose(done -> new OwnerCheck(scope).run())
        .compose(done -> new QueueCheck(scope, start).run())
        .compose(done -> new DeadlineCheck(scope).run())
        .map(done -> new Audit(start.seq(), counters.compare(), findings.all()))
        .andThen(ended -> table.close());
  }
}
