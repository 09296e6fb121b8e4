package dev.stockade.store.feed;

import dev.stockade.inventory.Ids;
import dev.stockade.redis.Call;
import dev.stockade.redis.Script;
import dev.stockade.store.Refusals;
import dev.stockade.store.StoreContext;
import dev.stockade.store.sale.Catalog;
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
  private static final Script RETIRE = Script.load("follow/retire");
  private static final Script SKIP_PAST = Script.load("follow/skip-past");
  private static final Script TAKE_LEASE = Script.load("follow/take-lease");
  private static final Script ADVANCE = Script.load("follow/advance");
  private static final Script FORGET = Script.load("follow/forget");

  private final StoreContext context;
  private final String follower;
  private final String copy = Ids.random();

  public FollowerPositions(StoreContext context, String follower) {
    this.context = context;
    this.follower = follower;
  }

  /**
   * Makes deletions wait for the follower. Answers the time from which it follows new sales whole:
   * if it is new, {@code since} or else now.
   */
  public Future<Instant> enrol(String destination, @Nullable Instant since) {
    String millis = since == null ? "" : Long.toString(since.toEpochMilli());
    Call.OfScript call = onCatalog(ENROL, request -> request.arg(destination).arg(millis));
    // A time that the caller knows, it says again if a failover loses it.
    return (since == null
            ? context.redis().durably(call, context.redis().newDeadline())
            : context.redis().plainly(call, context.redis().newDeadline()))
        .map(reply -> Instant.ofEpochMilli(reply.toLong()));
  }

  /** Passes over a sale's events so far, unless the follower has a position there. */
  public Future<?> skipPast(String sale, Instant createdAt) {
    // Durably: done again after a failover, it would pass over later events too.
    return context.durably(
        SKIP_PAST,
        sale,
        request -> request.arg(createdAt.toEpochMilli()).arg(follower),
        context.redis().newDeadline());
  }

  /** Answers where to go on, unless nothing follows or another copy has the lease. */
  public Future<Optional<Bookmark>> takeLease(String sale, Instant createdAt, Duration lease) {
    return send(TAKE_LEASE, sale, request -> leasing(request.arg(createdAt.toEpochMilli()), lease))
        .map(
            granted ->
                granted
                    .filter(reply -> reply.size() > 1)
                    .map(
                        reply ->
                            new Bookmark(
                                sale, createdAt, reply.get(1).toLong(), reply.get(2).toString())));
  }

  /**
   * Keeps a position, and renews the lease or with zero gives it up. False means that this copy
   * must let go: the sale, the bookmarked event or the lease has gone.
   */
  public Future<Boolean> advance(Bookmark to, Duration lease) {
    return send(ADVANCE, to.sale(), request -> leasing(to.appendTo(request), lease))
        .map(done -> done.map(reply -> reply.get(1).toLong() == 1).orElse(false));
  }

  /** Removes the follower and all its positions. Answers whether it was registered. */
  public Future<Boolean> forget() {
    return context
        .redis()
        .durablyNotingRepeats(onCatalog(RETIRE, request -> {}), context.redis().newDeadline())
        .compose(
            retired ->
                new Catalog(context)
                    .all()
                    .compose(this::forgetIn)
                    .map(retired.repeated() || retired.reply().toLong() == 1));
  }

  private Future<Void> forgetIn(List<String> sales) {
    if (sales.isEmpty()) {
      return Future.succeededFuture();
    }
    int now = Math.min(100, sales.size());
    return Future.all(sales.subList(0, now).stream().map(this::forgetIn).toList())
        .compose(done -> forgetIn(sales.subList(now, sales.size())));
  }

  private Future<Response> forgetIn(String sale) {
    return context.durably(
        FORGET, sale, request -> request.arg(follower), context.redis().newDeadline());
  }

  private void leasing(Request request, Duration lease) {
    request.arg(follower).arg(copy).arg(lease.toMillis());
  }

  private Call.OfScript onCatalog(Script script, Consumer<Request> arguments) {
    return new Call.OfScript(
        script,
        List.of(context.keys().catalogSinks(), context.keys().catalogState()),
        request -> arguments.accept(request.arg(follower)));
  }

  /** Empty if the script refused. A position that a failover loses only makes for duplicates. */
  private Future<Optional<Response>> send(Script script, String sale, Consumer<Request> arguments) {
    return context
        .plainly(script, sale, arguments, context.redis().newDeadline())
        .map(
            reply ->
                Refusals.orElse(reply, Optional::of).match(ok -> ok, refusal -> Optional.empty()));
  }
}
