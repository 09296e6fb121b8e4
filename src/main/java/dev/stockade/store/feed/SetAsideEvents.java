package dev.stockade.store.feed;

import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The events that a follower could not deliver and has left for later, by subject: a purchase's id,
 * or empty for the sale's own events. lua/follow/lib/set-aside.lua says how they are stored.
 */
public final class SetAsideEvents {
  private static final Script ADD = Script.load("follow/aside-add");
  private static final Script SCAN = Script.load("follow/aside-scan");
  private static final Script UPDATE = Script.load("follow/aside-update");
  private static final String END_CURSOR = "0";

  /**
   * Some events of one subject, in order.
   *
   * @param status what the first was refused with. Without one, they are set aside only behind
   *     others of their subject.
   */
  public record Addition(String subject, @Nullable String status, List<Long> seqs) {}

  /** The first set-aside event of a subject, and how many later ones wait for it. */
  public record Entry(
      String sale,
      Instant saleCreatedAt,
      String subject,
      long seq,
      long waiting,
      String status,
      Instant since,
      Instant due) {
    /** False for an event that only waited for another, and has not been sent yet. */
    public boolean wasRefused() {
      return !status.equals("untried");
    }
  }

  private final StoreContext context;
  private final FollowerPositions positions;

  public SetAsideEvents(StoreContext context, FollowerPositions positions) {
    this.context = context;
    this.positions = positions;
  }

  /**
   * Answers the subjects whose events are now set aside. It is empty if this copy must let go of
   * the sale. It waits for replicas, because the position will move past these events.
   */
  public Future<Optional<Set<String>>> add(Bookmark readTo, Duration lease, List<Addition> all) {
    Consumer<Request> arguments =
        request -> {
          positions.appendLease(readTo.appendTo(request), lease);
          for (Addition one : all) {
            request
                .arg(one.subject)
                .arg(one.status == null ? "" : one.status)
                .arg(String.join(",", one.seqs.stream().map(String::valueOf).toList()));
          }
        };
    return send(ADD, readTo.sale(), arguments)
        .map(
            done ->
                done.filter(reply -> reply.get(1).toLong() == 1)
                    .map(
                        reply ->
                            Set.copyOf(reply.stream().skip(2).map(Response::toString).toList())));
  }

  /** Visits a sale's entries, a few hundred at a time. One may come twice. */
  public Future<?> visitAll(String sale, Function<Entry, Future<?>> visitor) {
    return scan(sale, END_CURSOR, false, visitor);
  }

  /** As {@link #visitAll}, for the entries that are due. It puts off the next look for those. */
  public Future<?> visitDue(String sale, Function<Entry, Future<?>> visitor) {
    return scan(sale, END_CURSOR, true, visitor);
  }

  /** Removes the first event of the entry's subject, and answers the seq that waited for it. */
  public Future<Optional<Long>> remove(Entry entry, long seq) {
    return update(entry, seq, request -> request.arg("remove"))
        .map(done -> done.filter(reply -> reply.size() > 1).map(reply -> reply.get(1).toLong()));
  }

  /** Notes another failed attempt. The longer an event has failed, the later it is due again. */
  public Future<?> postpone(Entry entry, long seq, String status) {
    return update(entry, seq, request -> request.arg("postpone").arg(status));
  }

  public Future<?> makeDue(Entry entry) {
    return update(entry, entry.seq, request -> request.arg("make-due"));
  }

  private Future<Optional<Response>> update(Entry entry, long seq, Consumer<Request> change) {
    return send(
        UPDATE,
        entry.sale,
        request ->
            change.accept(
                request
                    .arg(entry.saleCreatedAt.toEpochMilli())
                    .arg(positions.follower())
                    .arg(entry.subject)
                    .arg(seq)));
  }

  private Future<Void> scan(
      String sale, String cursor, boolean onlyDue, Function<Entry, Future<?>> visitor) {
    return send(
            SCAN,
            sale,
            request -> request.arg(positions.follower()).arg(cursor).arg(onlyDue ? 1 : 0))
        .compose(
            done -> {
              if (done.isEmpty()) {
                return Future.succeededFuture();
              }
              Response reply = done.get();
              Instant createdAt = Refusals.time(reply.get(1));
              String next = reply.get(2).toString();
              Stream<Entry> entries =
                  reply.stream().skip(3).map(row -> entry(sale, createdAt, row));
              return Future.join(entries.map(visitor).toList())
                  .compose(
                      visited ->
                          next.equals(END_CURSOR)
                              ? Future.succeededFuture()
                              : scan(sale, next, onlyDue, visitor));
            });
  }

  private static Entry entry(String sale, Instant createdAt, Response row) {
    return new Entry(
        sale,
        createdAt,
        row.get(0).toString(),
        row.get(4).toLong(),
        row.get(5).toLong(),
        row.get(1).toString(),
        Refusals.time(row.get(2)),
        Refusals.time(row.get(3)));
  }

  /** Empty if the sale has gone. */
  private Future<Optional<Response>> send(Script script, String sale, Consumer<Request> arguments) {
    return context
        .run(script, sale, Durability.DURABLE, arguments, context.redis().newDeadline())
        .map(FollowerPositions::unlessRefused);
  }
}
