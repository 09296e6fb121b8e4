package dev.stockade.follow;

import dev.stockade.inventory.Refusal;
import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.FollowerReports;
import dev.stockade.store.feed.FollowerReports.Progress;
import dev.stockade.store.sale.Catalog;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Looks at every sale, round after round, and tells a destination how each stands. Every round
 * starts from what is stored, so a crash, a restore, a failover and a second copy of the process
 * all need no handling of their own. It belongs to one event loop.
 */
public final class Follower {
  private static final Logger log = LoggerFactory.getLogger(Follower.class);
  private static final long LEAST_PAUSE_MILLIS = 200;
  private static final int LOOKS_AT_ONCE = 100;

  private final Vertx vertx;
  private final Destination destination;
  private final Catalog catalog;
  private final FollowerReports reports;
  private final RetryLog retryLog = new RetryLog();
  private final Map<String, Long> lagBySale = new ConcurrentHashMap<>();
  private final Set<String> unreadable = new HashSet<>();
  // Remembered, so that following goes on while the catalog's shard is down.
  private List<String> listed = List.of();
  private volatile boolean ready;
  private boolean stopped;

  public Follower(StoreContext store, Destination destination) {
    this.destination = destination;
    vertx = store.vertx();
    catalog = new Catalog(store);
    reports = new FollowerReports(store);
  }

  public void start() {
    if (stopped) {
      return;
    }
    retryLog
        .watch("check every sale", destination.beginRound().compose(this::round))
        // A millisecond for each sale keeps thousands of idle ones from being a load on Redis.
        .onComplete(
            any -> vertx.setTimer(Math.max(LEAST_PAUSE_MILLIS, listed.size()), id -> start()));
  }

  public Future<?> stop() {
    stopped = true;
    retryLog.stop();
    return destination.close();
  }

  /** Whether it has once seen every sale, and holds back deletions. Any thread may ask. */
  public boolean isReady() {
    return ready;
  }

  /** The events that the destination lacks, as last seen. Any thread may ask. */
  public long lag() {
    return lagBySale.values().stream().mapToLong(Long::longValue).sum();
  }

  private Future<?> round(Set<String> known) {
    Future<Boolean> registering = destination.register();
    Future<?> listing = registering.compose(done -> catalog.all()).onSuccess(ids -> listed = ids);
    return regardless(
            listing,
            () -> {
              Set<String> sales = new HashSet<>(listed);
              sales.addAll(known);
              lagBySale.keySet().retainAll(sales);
              unreadable.retainAll(sales);
              return lookAtAll(List.copyOf(sales));
            })
        .onSuccess(
            seen -> {
              if (!ready && registering.result()) {
                log.info("Ready, and known to Redis as {}", destination.id());
                ready = true;
              }
            });
  }

  private Future<?> lookAtAll(List<String> sales) {
    int now = Math.min(LOOKS_AT_ONCE, sales.size());
    Future<?> looks = Future.join(sales.subList(0, now).stream().map(this::look).toList());
    return now == sales.size()
        ? looks
        : regardless(looks, () -> lookAtAll(sales.subList(now, sales.size())));
  }

  private Future<?> look(String sale) {
    return reports
        .progress(destination.id(), sale)
        .compose(
            outcome ->
                outcome
                    .<Future<?>>match(
                        progress -> found(sale, progress), refusal -> refused(sale, refusal))
                    .mapEmpty());
  }

  private Future<?> found(String sale, Progress progress) {
    unreadable.remove(sale);
    lagBySale.put(
        sale, destination.hasStopped(sale) ? 0 : progress.latestSeq() - progress.reportedSeq());
    return stopped ? Future.succeededFuture() : destination.saleFound(sale, progress);
  }

  private Future<?> refused(String sale, Refusal refusal) {
    if (refusal.code() == Refusal.Code.SALE_NOT_FOUND) {
      lagBySale.remove(sale);
      return destination.saleGone(sale);
    }
    // How far behind it is cannot be read, but an alert on the lag must not rest.
    lagBySale.merge(sale, 1L, Math::max);
    if (unreadable.add(sale)) {
      log.error("Cannot follow sale {}: {}", sale, refusal.detail());
    }
    return Future.succeededFuture();
  }

  /** Runs the second step even if the first fails, and fails if either does. */
  private static Future<?> regardless(Future<?> first, Supplier<Future<?>> second) {
    return first.transform(any -> Future.join(first, second.get()));
  }
}
