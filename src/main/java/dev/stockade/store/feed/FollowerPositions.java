package dev.stockade.store.feed;

import dev.stockade.inventory.Ids;
import dev.stockade.redis.Call;
import dev.stockade.redis.Script;
import dev.stockade.store.Durability;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import dev.stockade.store.sale.SaleRegistry;
import io.vertx.core.Future;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The positions of a follower that has no store of its own, as one copy of it sees them. They are
 * the reports that a deletion waits for. A lease on each sale keeps copies from doing the same
 * work; it saves duplicates, and nothing else depends on it.
 */
public final class FollowerPositions {
  private static final Script ENROL = Script.load("follow/enrol");
  private static final Script MOVE = Script.load("follow/move");
  private static final Script RETIRE = Script.load("follow/retire");
  private static final Script SKIP_PAST = Script.load("follow/skip-past");
  private static final Script TAKE_LEASE = Script.load("follow/take-lease");
  private static final Script ADVANCE = Script.load("follow/advance");
  private static final Script FORGET = Script.load("follow/forget");

  /** What came of registering. */
  public sealed interface Enrolment {}

  /** Sales created from {@code since} on are followed whole. */
  public record Enrolled(Instant since) implements Enrolment {}

  /** The name belongs to another endpoint, at this destination. */
  public record NameTaken(String destination) implements Enrolment {}

  /** One copy's right to work on a sale, from this position. */
  public record Lease(Bookmark position, boolean hasSetAside) {}

  private final StoreContext context;
  private final String follower;
  private final String copy = Ids.random();

  public FollowerPositions(StoreContext context, String follower) {
    this.context = context;
    this.follower = follower;
  }

  /**
   * Makes deletions wait for the follower. If it is new, it follows sales whole from {@code since},
   * or else from now.
   *
   * @param fingerprint tells this endpoint from others at the same destination
   */
  public Future<Enrolment> enrol(String destination, String fingerprint, @Nullable Instant since) {
    String millis = since == null ? "" : Long.toString(since.toEpochMilli());
    Call.OfScript call =
        onCatalog(ENROL, request -> request.arg(destination).arg(fingerprint).arg(millis));
    // A time that the caller knows, it says again if a failover loses it.
    return (since == null
            ? context.redis().durably(call, context.redis().newDeadline())
            : context.redis().immediately(call, context.redis().newDeadline()))
        .map(
            reply ->
                reply.get(0).toLong() == 1
                    ? new Enrolled(Refusals.time(reply.get(1)))
                    : new NameTaken(reply.get(1).toString()));
  }

  /** Gives the name and its positions to another endpoint. Answers whether it is registered. */
  public Future<Boolean> move(String destination, String fingerprint) {
    Call.OfScript call = onCatalog(MOVE, request -> request.arg(destination).arg(fingerprint));
    return context
        .redis()
        .durably(call, context.redis().newDeadline())
        .map(reply -> reply.toLong() == 1);
  }

  /** Passes over a sale's events so far, unless the follower has a position there. */
  public Future<?> skipPast(String sale, Instant createdAt) {
    // Durably: done again after a failover, it would pass over later events too.
    return context.run(
        SKIP_PAST,
        sale,
        Durability.DURABLE,
        request -> request.arg(createdAt.toEpochMilli()).arg(follower),
        context.redis().newDeadline());
  }

  /** Empty if there is nothing to send, or another copy has the lease. */
  public Future<Optional<Lease>> takeLease(String sale, Instant createdAt, Duration lease) {
    return send(
            TAKE_LEASE, sale, request -> appendLease(request.arg(createdAt.toEpochMilli()), lease))
        .map(
            granted ->
                granted
                    .filter(reply -> reply.size() > 1)
                    .map(
                        reply ->
                            new Lease(
                                new Bookmark(
                                    sale,
                                    createdAt,
                                    reply.get(1).toLong(),
                                    reply.get(2).toString()),
                                reply.get(3).toLong() > 0)));
  }

  /**
   * Keeps a position, and renews the lease or with zero gives it up. False means that this copy
   * must let go: the sale, the bookmarked event or the lease has gone.
   */
  public Future<Boolean> advance(Bookmark to, Duration lease) {
    return send(ADVANCE, to.sale(), request -> appendLease(to.appendTo(request), lease))
        .map(done -> done.map(reply -> reply.get(1).toLong() == 1).orElse(false));
  }

  /** Removes the follower and all its positions. Answers whether it was registered. */
  public Future<Boolean> forget() {
    return context
        .redis()
        .durablyNotingRepeats(onCatalog(RETIRE, request -> {}), context.redis().newDeadline())
        .compose(
            retired ->
                new SaleRegistry(context)
                    .all()
                    .compose(this::forgetIn)
                    .map(retired.repeated() || retired.reply().toLong() == 1));
  }

  private Future<Void> forgetIn(List<String> sales) {
    if (sales.isEmpty()) {
      return Future.succeededFuture();
    }
    int now = Math.min(100, sales.size());
    return Future.all(sales.subList(0, now).stream().map(sale -> forgetIn(sale, "0")).toList())
        .compose(done -> forgetIn(sales.subList(now, sales.size())));
  }

  private Future<Void> forgetIn(String sale, String cursor) {
    return context
        .run(
            FORGET,
            sale,
            Durability.DURABLE,
            request -> request.arg(follower).arg(cursor),
            context.redis().newDeadline())
        .map(reply -> unlessRefused(reply).map(done -> done.get(1).toString()).orElse("0"))
        .compose(next -> next.equals("0") ? Future.succeededFuture() : forgetIn(sale, next));
  }

  String follower() {
    return follower;
  }

  void appendLease(Request request, Duration lease) {
    request.arg(follower).arg(copy).arg(lease.toMillis());
  }

  private Call.OfScript onCatalog(Script script, Consumer<Request> arguments) {
    return new Call.OfScript(
        script,
        List.of(context.keys().registrySinks(), context.keys().registryState()),
        request -> arguments.accept(request.arg(follower)));
  }

  /** Empty if the script refused. A position that a failover loses only makes for duplicates. */
  private Future<Optional<Response>> send(Script script, String sale, Consumer<Request> arguments) {
    return context
        .run(script, sale, Durability.IMMEDIATE, arguments, context.redis().newDeadline())
        .map(FollowerPositions::unlessRefused);
  }

  static Optional<Response> unlessRefused(Response reply) {
    return Refusals.orElse(reply, Optional::of).match(ok -> ok, refusal -> Optional.empty());
  }
}
