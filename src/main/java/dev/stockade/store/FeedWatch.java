package dev.stockade.store;

import static io.vertx.redis.client.Command.LLEN;
import static java.util.Objects.requireNonNull;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.FeedPage;
import dev.stockade.inventory.Outcome;
import dev.stockade.redis.Call;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.redis.client.Request;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Long polling. However many wait on a sale, Redis sees one cheap look at it every so often. */
final class FeedWatch {
  private static final long POLL_MILLIS = 50;

  private record Waiter(long knownSeq, Deadline until, Promise<Void> woken) {}

  private final StoreContext context;
  private final FeedReader feed;
  private final BooleanSupplier stopping;
  private final Map<String, List<Waiter>> waiters = new HashMap<>();

  FeedWatch(StoreContext context, FeedReader feed, BooleanSupplier stopping) {
    this.context = context;
    this.feed = feed;
    this.stopping = stopping;
  }

  Future<Outcome<FeedPage>> read(Command.ReadFeed read, Deadline deadline) {
    Promise<Outcome<FeedPage>> result = Promise.promise();
    readUntil(read, read.saleCreatedAt(), Deadline.in(read.patience()), deadline, result);
    return result.future();
  }

  private void readUntil(
      Command.ReadFeed read,
      @Nullable Instant saleCreatedAt,
      Deadline until,
      Deadline deadline,
      Promise<Outcome<FeedPage>> result) {
    feed.read(read.sale(), saleCreatedAt, read.after(), read.limit(), deadline)
        .onFailure(result::fail)
        .onSuccess(
            outcome -> {
              if (outcome instanceof Outcome.Done<FeedPage> done
                  && done.value().events().isEmpty()
                  && !isOver(until)) {
                FeedPage page = done.value();
                Waiter waiter = new Waiter(page.latestSeq(), until, Promise.promise());
                waiters.computeIfAbsent(read.sale(), this::startWatching).add(waiter);
                waiter
                    .woken()
                    .future()
                    .onSuccess(
                        woken ->
                            readUntil(
                                read, page.saleCreatedAt(), until, deadline.renewed(), result));
              } else {
                result.complete(outcome);
              }
            });
  }

  private List<Waiter> startWatching(String sale) {
    context.vertx().setTimer(POLL_MILLIS, id -> look(sale));
    return new ArrayList<>();
  }

  private void look(String sale) {
    String key = context.keys().feed(sale);
    context
        .redis()
        .plainly(
            new Call.OfCommand(key, now -> Request.cmd(LLEN, key)), context.redis().newDeadline())
        .onComplete(
            length -> {
              for (Waiter waiter : requireNonNull(waiters.remove(sale))) {
                boolean moved = length.succeeded() && length.result().toLong() != waiter.knownSeq();
                if (moved || isOver(waiter.until())) {
                  waiter.woken().complete();
                } else {
                  waiters.computeIfAbsent(sale, this::startWatching).add(waiter);
                }
              }
            });
  }

  private boolean isOver(Deadline until) {
    return until.remainingMillis() <= 0 || stopping.getAsBoolean();
  }
}
