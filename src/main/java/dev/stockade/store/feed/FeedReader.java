package dev.stockade.store.feed;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.FeedPage;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Sale;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.Steps;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a sale's feed a page at a time. What it returns, no failover takes back. */
public final class FeedReader {
  /**
   * What follows a bookmark.
   *
   * @param intact false if the feed no longer has the bookmarked event, so that nothing follows it
   * @param end the bookmark after these events
   */
  public record Continuation(boolean intact, List<Event> events, Bookmark end, long latestSeq) {}

  private final StoreContext context;

  public FeedReader(StoreContext context) {
    this.context = context;
  }

  /** With {@code saleCreatedAt}, it refuses to read a sale that has replaced that one. */
  public Future<Outcome<FeedPage>> read(
      String sale, @Nullable Instant saleCreatedAt, long after, int limit, Deadline deadline) {
    return Refusals.then(
        FeedEntries.read(
            context, sale, saleCreatedAt, after, "", limit, Durability.DURABLE, deadline),
        stored ->
            joined(stored, deadline).map(outcome -> outcome.map(events -> page(stored, events))));
  }

  /** A page with no events, which says where the feed ends. */
  public Future<Outcome<FeedPage>> end(
      String sale, @Nullable Instant saleCreatedAt, Deadline deadline) {
    return read(sale, saleCreatedAt, 0, 0, deadline);
  }

  /** As {@link #end}, but it does not wait for replicas. */
  Future<Outcome<FeedPage>> glance(String sale) {
    return FeedEntries.read(
            context, sale, null, 0, "", 0, Durability.IMMEDIATE, context.redis().newDeadline())
        .map(outcome -> outcome.map(stored -> page(stored, List.of())));
  }

  /** Checks the bookmarked event and reads on from it, in one call. */
  public Future<Outcome<Continuation>> readOn(Bookmark from, int limit) {
    Deadline deadline = context.redis().newDeadline();
    return Refusals.then(
        FeedEntries.read(
            context,
            from.sale(),
            from.saleCreatedAt(),
            from.seq(),
            from.digest(),
            limit,
            Durability.DURABLE,
            deadline),
        stored ->
            joined(stored, deadline)
                .map(outcome -> outcome.map(events -> continuation(from, stored, events))));
  }

  /** Passes on every event of a snapshot's sale up to its seq, and holds one page at a time. */
  public Future<Outcome<Sale>> replay(Sale snapshot, Consumer<Event> visitor, Steps steps) {
    Promise<Outcome<Sale>> done = Promise.promise();
    replayAfter(0, snapshot, visitor, steps, done);
    return done.future();
  }

  private void replayAfter(
      long after,
      Sale snapshot,
      Consumer<Event> visitor,
      Steps steps,
      Promise<Outcome<Sale>> done) {
    int limit = (int) Math.min(Limits.PAGE_SIZE, snapshot.seq() - after);
    steps
        .next()
        .compose(next -> read(snapshot.id(), snapshot.createdAt(), after, limit, next))
        .map(outcome -> outcome.map(page -> visit(page, visitor)))
        .onFailure(done::fail)
        .onSuccess(
            outcome -> {
              if (outcome instanceof Outcome.Done<Long> last && last.value() < snapshot.seq()) {
                replayAfter(last.value(), snapshot, visitor, steps, done);
              } else {
                done.complete(outcome.map(last -> snapshot));
              }
            });
  }

  private static long visit(FeedPage page, Consumer<Event> visitor) {
    if (page.events().isEmpty()) {
      throw new UnavailableException("A failover shortened the feed while it was being read.");
    }
    page.events().forEach(visitor);
    return page.events().get(page.events().size() - 1).seq();
  }

  private Future<Outcome<List<Event>>> joined(FeedEntries stored, Deadline deadline) {
    return EventJoin.of(context, stored.setup(), stored.numbered(), deadline);
  }

  private static FeedPage page(FeedEntries stored, List<Event> events) {
    return new FeedPage(stored.setup().createdAt(), stored.latestSeq(), events);
  }

  private static Continuation continuation(Bookmark from, FeedEntries stored, List<Event> events) {
    long seq = from.seq() + events.size();
    Bookmark end =
        events.isEmpty()
            ? from
            : new Bookmark(from.sale(), from.saleCreatedAt(), seq, stored.digest(seq));
    return new Continuation(stored.isIntact(), events, end, stored.latestSeq());
  }
}
