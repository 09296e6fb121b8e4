package dev.stockade.store.feed;

import static java.util.Objects.requireNonNull;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Command;
import dev.stockade.inventory.FeedPage;
import dev.stockade.inventory.Outcome;
import dev.stockade.store.Steps;
import dev.stockade.store.StoreContext;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Long polling. However many wait on a sale, Redis sees one cheap look at it every so often. */
public final class FeedWatch {
  private static final long POLL_MILLIS = 50;
  // A wait goes in steps, so that one whose caller has left is soon dropped.
  private static final Duration STEP = Duration.ofSeconds(1);

  /** {@code woken} is told whether it is time to read again. */
  private record Waiter(FeedPage known, Deadline until, Deadline step, Promise<Boolean> woken) {
    boolean isBehind(Outcome<FeedPage> glance) {
      return !glance.equals(Outcome.done(known));
    }
  }

  private final StoreContext context;
  private final FeedReader feed;
  private final BooleanSupplier stopping;
  private final Map<String, List<Waiter>> waiters = new HashMap<>();

  public FeedWatch(StoreContext context, FeedReader feed, BooleanSupplier stopping) {
    this.context = context;
    this.feed = feed;
    this.stopping = stopping;
  }

  public Future<Outcome<FeedPage>> read(Command.ReadFeed read, Deadline deadline, Steps steps) {
    Promise<Outcome<FeedPage>> result = Promise.promise();
    readUntil(read, read.saleCreatedAt(), Deadline.in(read.patience()), deadline, steps, result);
    return result.future();
  }

  private void readUntil(
      Command.ReadFeed read,
      @Nullable Instant saleCreatedAt,
      Deadline until,
      Deadline deadline,
      Steps steps,
      Promise<Outcome<FeedPage>> result) {
    feed.read(read.sale(), saleCreatedAt, read.after(), read.limit(), deadline)
        .onFailure(result::fail)
        .onSuccess(
            outcome -> {
              if (outcome instanceof Outcome.Done<FeedPage> done
                  && done.value().events().isEmpty()
                  && !isOver(until)) {
                FeedPage page = done.value();
                awaitNews(read.sale(), page, until, steps)
                    .compose(news -> steps.next())
                    .onComplete(
                        next -> readUntil(read, page.saleCreatedAt(), until, next, steps, result),
                        result::fail);
              } else {
                result.complete(outcome);
              }
            });
  }

  private Future<Void> awaitNews(String sale, FeedPage known, Deadline until, Steps steps) {
    return steps
        .nextToWait()
        .compose(
            resumed -> {
              Waiter waiter = new Waiter(known, until, Deadline.in(STEP), Promise.promise());
              waiters.computeIfAbsent(sale, this::startWatching).add(waiter);
              return waiter.woken().future();
            })
        .compose(isDue -> isDue ? Future.succeededFuture() : awaitNews(sale, known, until, steps));
  }

  private List<Waiter> startWatching(String sale) {
    context.vertx().setTimer(POLL_MILLIS, id -> look(sale));
    return new ArrayList<>();
  }

  private void look(String sale) {
    feed.glance(sale)
        .onComplete(
            glance -> {
              for (Waiter waiter : requireNonNull(waiters.remove(sale))) {
                boolean moved = glance.succeeded() && waiter.isBehind(glance.result());
                boolean isDue = moved || isOver(waiter.until());
                if (isDue || isOver(waiter.step())) {
                  waiter.woken().complete(isDue);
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
