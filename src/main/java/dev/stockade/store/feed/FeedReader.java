package dev.stockade.store.feed;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import dev.stockade.inventory.Event;
import dev.stockade.inventory.FeedPage;
import dev.stockade.inventory.Limits;
import dev.stockade.inventory.Outcome;
import dev.stockade.inventory.Sale;
import dev.stockade.redis.Script;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import dev.stockade.store.format.EventCodec;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Response;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a sale's feed a page at a time. What it returns, no failover takes back. */
public final class FeedReader {
  private static final Script READ = Script.load("feed/read");
  private static final Script READ_ON = Script.load("follow/read-on");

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
    String expected = saleCreatedAt == null ? "" : Long.toString(saleCreatedAt.toEpochMilli());
    return context
        .durably(READ, sale, request -> request.arg(expected).arg(after).arg(limit), deadline)
        .map(reply -> Refusals.orElse(reply, page -> page(sale, after, page)));
  }

  /** A page with no events, which says where the feed ends. */
  public Future<Outcome<FeedPage>> end(
      String sale, @Nullable Instant saleCreatedAt, Deadline deadline) {
    return read(sale, saleCreatedAt, Long.MAX_VALUE, 0, deadline);
  }

  /** As {@link #end}, but it does not wait for replicas. */
  Future<Outcome<FeedPage>> glance(String sale) {
    return context
        .plainly(
            READ,
            sale,
            request -> request.arg("").arg(Long.MAX_VALUE).arg(0),
            context.redis().newDeadline())
        .map(reply -> Refusals.orElse(reply, page -> page(sale, 0, page)));
  }

  /** Checks the bookmarked event and reads on from it, in one call. */
  public Future<Outcome<Continuation>> readOn(Bookmark from, int limit) {
    return context
        .durably(
            READ_ON,
            from.sale(),
            request -> from.appendTo(request).arg(limit),
            context.redis().newDeadline())
        .map(reply -> Refusals.orElse(reply, page -> continuation(from, page)));
  }

  /** Passes on every event of a snapshot's sale up to its seq, and holds one page at a time. */
  public Future<Outcome<Sale>> replay(Sale snapshot, Consumer<Event> visitor, Deadline deadline) {
    Promise<Outcome<Sale>> done = Promise.promise();
    replayAfter(0, snapshot, visitor, deadline, done);
    return done.future();
  }

  private void replayAfter(
      long after,
      Sale snapshot,
      Consumer<Event> visitor,
      Deadline deadline,
      Promise<Outcome<Sale>> done) {
    int limit = (int) Math.min(Limits.PAGE_SIZE, snapshot.seq() - after);
    deadline
        .nextStep()
        .compose(next -> read(snapshot.id(), snapshot.createdAt(), after, limit, next))
        .map(outcome -> outcome.map(page -> visit(page, visitor)))
        .onFailure(done::fail)
        .onSuccess(
            outcome -> {
              if (outcome instanceof Outcome.Done<Long> last && last.value() < snapshot.seq()) {
                replayAfter(last.value(), snapshot, visitor, deadline, done);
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

  private static FeedPage page(String sale, long after, Response reply) {
    return new FeedPage(
        Refusals.time(reply.get(1)), reply.get(2).toLong(), events(sale, after, reply, 3));
  }

  private static Continuation continuation(Bookmark from, Response reply) {
    List<Event> events = events(from.sale(), from.seq(), reply, 4);
    Bookmark end =
        new Bookmark(
            from.sale(), from.saleCreatedAt(), from.seq() + events.size(), reply.get(3).toString());
    return new Continuation(reply.get(1).toLong() == 1, events, end, reply.get(2).toLong());
  }

  private static List<Event> events(String sale, long after, Response reply, int firstIndex) {
    List<Event> events = new ArrayList<>(reply.size());
    for (int i = firstIndex; i < reply.size(); i++) {
      events.add(EventCodec.decode(sale, after + events.size() + 1, reply.get(i).toBytes()));
    }
    return events;
  }
}
