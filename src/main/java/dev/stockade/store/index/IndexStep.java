package dev.stockade.store.index;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.SaleCalls;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.Block;
import dev.stockade.store.format.Packer;
import dev.stockade.store.format.StoredRecord;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Indexes a sale's next few events: it takes the lease, reads the events and then their records,
 * and appends their terms. It waits for no replica. The index lies beside the feed, so a failover
 * that takes back events takes back their entries too.
 */
final class IndexStep {
  private static final Script CLAIM = Script.loadAwareOfFullMemory("index/claim");
  private static final Script RECORDS = Script.load("index/records");
  private static final Script APPEND = Script.loadAwareOfFullMemory("index/append");

  // As in lua/index/lib/buckets.lua.
  private static final int SEGMENT = 8_192;
  private static final long LEASE_MILLIS = 3_000;
  // Each takes two calls of its own.
  private static final int MOST_ERASURES = 16;
  private static final int FIRST_RECORD = 4;

  /**
   * @param lag how many events are left for this instance to index
   * @param shouldRest if the sale is in a rush, or the step was in vain
   */
  record Result(long lag, boolean shouldRest) {
    static final Result NOTHING_TO_DO = new Result(0, false);
  }

  private record Numbered(long seq, Block.OfPurchase event) {}

  private final StoreContext context;
  private final String sale;
  private final String holder;
  private final Deadline deadline;
  private final Instant saleCreatedAt;
  private final long after;
  private final long latest;
  private final boolean isRush;
  private final FeedScan scan;
  private final List<Numbered> events = new ArrayList<>();
  private final List<String> erased = new ArrayList<>();
  private long last;

  private IndexStep(
      StoreContext context, String sale, String holder, Response claim, Deadline deadline) {
    this.context = context;
    this.sale = sale;
    this.holder = holder;
    this.deadline = deadline;
    saleCreatedAt = Refusals.time(claim.get(1));
    after = claim.get(2).toLong();
    latest = claim.get(3).toLong();
    isRush = claim.get(4).toLong() == 1;
    long endOfSegment = ((after + 1) / SEGMENT + 1) * SEGMENT - 1;
    last = Math.min(latest, endOfSegment);
    scan = new FeedScan(context, sale, saleCreatedAt, null, after, last);
  }

  static Future<Result> take(StoreContext context, String sale, String holder) {
    Deadline deadline = context.redis().newDeadline();
    Consumer<Request> arguments = request -> request.arg(holder).arg(LEASE_MILLIS);
    return context
        .run(CLAIM, sale, Durability.IMMEDIATE, arguments, deadline)
        .compose(
            claim ->
                Refusals.isSuccess(claim)
                    ? new IndexStep(context, sale, holder, claim, deadline).run()
                    : Future.succeededFuture(Result.NOTHING_TO_DO));
  }

  private Future<Result> run() {
    return scan.step(this::visit, deadline)
        .compose(read -> forgetErased())
        .compose(forgotten -> fetchRecords());
  }

  private void visit(long seq, Block.OfPurchase event) {
    if (seq > last) {
      return;
    }
    events.add(new Numbered(seq, event));
    if (event.stamp().kind() == Event.Kind.PURCHASE_ERASED) {
      erased.add(event.id());
      last = erased.size() == MOST_ERASURES ? seq : last;
    }
  }

  // The instance that erased has done this already, unless it was stopped halfway.
  private Future<?> forgetErased() {
    SaleIndex index = new SaleIndex(context);
    return Future.all(
        erased.stream().map(id -> index.forget(sale, saleCreatedAt, after, id, deadline)).toList());
  }

  private Future<Result> fetchRecords() {
    last = Math.min(last, scan.position());
    List<String> ids =
        events.stream()
            .map(Numbered::event)
            .filter(Term::bringsText)
            .map(Block.OfPurchase::id)
            .distinct()
            .toList();
    Consumer<Request> arguments = request -> ids.forEach(request::arg);
    return context
        .calls()
        .runWithSetup(RECORDS, sale, Durability.IMMEDIATE, any -> arguments, deadline)
        .compose(
            outcome ->
                last > after
                        && outcome instanceof Outcome.Done<SaleCalls.Reply> fetched
                        && Refusals.isSuccess(fetched.value().response())
                    ? append(ids, fetched.value())
                    : Future.succeededFuture(Result.NOTHING_TO_DO));
  }

  private Future<Result> append(List<String> ids, SaleCalls.Reply fetched) {
    Response reply = fetched.response();
    Map<String, StoredRecord> records = new HashMap<>();
    for (int i = FIRST_RECORD; i < reply.size(); i++) {
      String id = ids.get(i - FIRST_RECORD);
      byte[] stored = reply.get(i).toBytes();
      if (stored.length == 0) {
        // A failover has taken the event back, or the sale was replaced.
        return Future.succeededFuture(Result.NOTHING_TO_DO);
      }
      records.put(id, StoredRecord.decode(id, stored, fetched.setup().catalogue()));
    }
    Map<Integer, Packer> buckets = entries(records);
    Consumer<Request> arguments =
        request -> {
          request.arg(saleCreatedAt.toEpochMilli()).arg(holder).arg(last == latest ? 1 : 0);
          request.arg(after).arg(last).arg(scan.lastBlock()).arg(reply.get(3).toString());
          buckets.forEach((bucket, entries) -> request.arg(bucket).arg(entries.toBytes()));
        };
    return context
        .run(APPEND, sale, Durability.IMMEDIATE, arguments, deadline)
        .map(
            appended ->
                switch (appended.get(0).toString()) {
                  case "ok" -> new Result(latest - last, isRush);
                  case "outdated" -> new Result(latest - after, true);
                  default -> Result.NOTHING_TO_DO;
                });
  }

  /** The new entries of each bucket. The step ends before the first event that lacks its record. */
  private Map<Integer, Packer> entries(Map<String, StoredRecord> records) {
    Map<Integer, Packer> buckets = new HashMap<>();
    for (Numbered each : events) {
      StoredRecord record = records.get(each.event().id());
      if (record == null && Term.bringsText(each.event())) {
        last = each.seq() - 1;
        break;
      }
      for (Term term : Term.ofEvent(sale, each.event(), record)) {
        buckets
            .computeIfAbsent(term.bucket(), none -> new Packer())
            .number(2, term.fingerprint())
            .number(2, each.seq() % SEGMENT);
      }
    }
    return buckets;
  }
}
