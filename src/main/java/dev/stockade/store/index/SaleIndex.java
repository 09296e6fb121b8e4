package dev.stockade.store.index;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.Steps;
import dev.stockade.store.StoreContext;
import dev.stockade.store.StoreFaults;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Asks a sale's index about a text, and takes erased text out of it. */
public final class SaleIndex {
  private static final Script GLANCE = Script.load("index/glance");
  private static final Script FORGET = Script.load("index/forget");

  /**
   * What one look at the index tells of a text.
   *
   * @param through the last seq indexed
   * @param mayHaveText false only if no acknowledged purchase has it
   */
  public record Glance(Instant saleCreatedAt, long through, boolean mayHaveText) {}

  private final StoreContext context;

  public SaleIndex(StoreContext context) {
    this.context = context;
  }

  /** Durably, since a master that has been replaced would not know the latest purchases. */
  public Future<Outcome<Glance>> glance(String sale, String text, Deadline deadline) {
    byte[] term = Term.of(sale, text).bytes();
    return context
        .run(GLANCE, sale, Durability.DURABLE, request -> request.arg(term), deadline)
        .map(
            reply ->
                Refusals.orElse(
                    reply,
                    seen ->
                        new Glance(
                            Refusals.time(seen.get(1)),
                            seen.get(2).toLong(),
                            seen.get(3).toLong() == 1)));
  }

  /**
   * Takes out the terms of a purchase that has been erased. Only the events that are indexed by now
   * can have any, since index/append.lua refuses what was read before an erasure. If this fails the
   * erasure is in doubt, and repeating it finishes it.
   */
  public Future<Void> forget(String sale, String id, Deadline deadline) {
    return glance(sale, id, deadline)
        .compose(
            outcome ->
                outcome.match(
                    index -> forget(sale, index.saleCreatedAt(), index.through(), id, deadline),
                    gone -> Future.<Void>succeededFuture()))
        .recover(cause -> Future.failedFuture(StoreFaults.inDoubt(cause)));
  }

  Future<Void> forget(
      String sale, Instant saleCreatedAt, long through, String id, Deadline deadline) {
    Term term = Term.of(sale, id);
    List<Long> seqs = new ArrayList<>();
    FeedScan.Visitor collect =
        (seq, event) -> {
          if (event.id().equals(id) && Term.bringsText(event)) {
            seqs.add(seq);
          }
        };
    Consumer<Request> arguments =
        request -> {
          request.arg(saleCreatedAt.toEpochMilli()).arg(id).arg(term.bytes());
          seqs.forEach(request::arg);
        };
    return new FeedScan(context, sale, saleCreatedAt, term, 0, through)
        .finish(collect, deadline, Steps.unpaced(deadline))
        .compose(
            rest ->
                seqs.isEmpty()
                    ? Future.succeededFuture()
                    : context.run(FORGET, sale, Durability.DURABLE, arguments, rest).mapEmpty());
  }
}
