package dev.stockade.follow;

import dev.stockade.inventory.Refusal;
import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.FeedHeads;
import dev.stockade.store.feed.FollowerReports;
import dev.stockade.store.feed.FollowerReports.Progress;
import dev.stockade.store.sale.SaleRegistry;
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
 * Checks every sale for news, round after round, and tells a destination how those stand. A close
 * look starts from what is stored, so a crash, a restore, a failover and a second copy of the
 * process all need no handling of their own. It belongs to one event loop.
 */
public final class Follower {
  private static final Logger log = LoggerFactory.getLogger(Follower.class);
  private static final long SHORTEST_PAUSE_MILLIS = 200;
  // Leaves a second for the round and the delivery, of the two that a webhook may take.
  private static final long LONGEST_PAUSE_MILLIS = 1_000;
  private static final int CHECKS_AT_ONCE = 250;

  private final Vertx vertx;
  private final Destination destination;
  private final SaleRegistry registry;
  private final FeedHeads heads;
  private final FollowerReports reports;
  private final RetryLog retryLog = new RetryLog();
  private final WatchList watchList = new WatchList();
  private final Map<String, Progress> progressBySale = new ConcurrentHashMap<>();
  private final Map<String, Long> lagBySale = new ConcurrentHashMap<>();
  private final Set<String> unreadable = new HashSet<>();
  // Remembered, so that following goes on while the registry's shard is down.
  private Set<String> listed = Set.of();
  private String registryHead = "";
  // Empty while the destination cannot take events.
  private String registeredAs = "";
  private volatile boolean ready;
  private boolean stopped;

  public Follower(StoreContext store, Destination destination) {
    this.destination = destination;
    vertx = store.vertx();
    registry = new SaleRegistry(store);
    heads = new FeedHeads(store);
    reports = new FollowerReports(store);
  }

  public void start() {
    if (stopped) {
      return;
    }
    retryLog
        .watch("check every sale", destination.beginRound().compose(this::round))
        .onComplete(any -> vertx.setTimer(pauseMillis(), id -> start()));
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

  /** The events that the destination has set aside, as last seen. Any thread may ask. */
  public long setAside() {
    return progressBySale.values().stream().mapToLong(Progress::setAside).sum();
  }

  /** A millisecond for each sale, within limits. */
  private long pauseMillis() {
    return Math.min(Math.max(listed.size(), SHORTEST_PAUSE_MILLIS), LONGEST_PAUSE_MILLIS);
  }

  private Future<?> round(Set<String> known) {
    Future<Boolean> registering = destination.register().onSuccess(this::registered);
    return regardless(
            registering.compose(done -> list()),
            () -> {
              Set<String> sales = new HashSet<>(listed);
              sales.addAll(known);
              progressBySale.keySet().retainAll(sales);
              lagBySale.keySet().retainAll(sales);
              unreadable.retainAll(sales);
              watchList.retain(listed);
              return checkAll(List.copyOf(sales), watchList.takeTurns());
            })
        .onSuccess(
            seen -> {
              if (!ready && registering.result()) {
                log.info("Ready, and known to Redis as {}", destination.id());
                ready = true;
              }
            });
  }

  /** A destination that has come back, or is another, may lack events of any sale. */
  private void registered(boolean takesEvents) {
    String id = takesEvents ? destination.id() : "";
    if (!id.equals(registeredAs)) {
      registeredAs = id;
      watchList.retain(Set.of());
    }
  }

  private Future<?> list() {
    return heads
        .ofCatalog()
        .compose(
            head ->
                !head.isEmpty() && head.equals(registryHead)
                    ? Future.succeededFuture()
                    : registry
                        .all()
                        .onSuccess(
                            ids -> {
                              listed = new HashSet<>(ids);
                              registryHead = head;
                            }));
  }

  private Future<?> checkAll(List<String> sales, Set<String> turns) {
    int now = Math.min(CHECKS_AT_ONCE, sales.size());
    Future<?> checks =
        Future.join(sales.subList(0, now).stream().map(sale -> check(sale, turns)).toList());
    return now == sales.size()
        ? checks
        : regardless(checks, () -> checkAll(sales.subList(now, sales.size()), turns));
  }

  private Future<?> check(String sale, Set<String> turns) {
    return heads
        .of(sale)
        .compose(
            head ->
                watchList.hasNews(sale, head) || turns.contains(sale)
                    ? look(sale, head)
                    : Future.succeededFuture());
  }

  private Future<Void> look(String sale, String head) {
    watchList.unsettle(sale);
    return reports
        .progress(destination.id(), sale)
        .compose(
            outcome ->
                outcome
                    .<Future<?>>match(
                        progress -> found(sale, head, progress),
                        refusal -> refused(sale, head, refusal))
                    .mapEmpty());
  }

  private Future<?> found(String sale, String head, Progress progress) {
    unreadable.remove(sale);
    lagBySale.put(sale, destination.hasStopped(sale) ? 0 : progress.lag());
    boolean moved = !progress.equals(progressBySale.put(sale, progress));
    boolean finished = progress.lag() == 0 && progress.setAside() == 0;
    if (stopped) {
      return Future.succeededFuture();
    }
    return destination
        .saleFound(sale, progress)
        .onSuccess(
            told -> {
              // One that is being worked on is looked at in every round.
              if (finished || !moved) {
                watchList.settle(sale, head, finished);
              }
            });
  }

  private Future<?> refused(String sale, String head, Refusal refusal) {
    if (refusal.code() == Refusal.Code.SALE_NOT_FOUND) {
      progressBySale.remove(sale);
      lagBySale.remove(sale);
      return destination.saleGone(sale).onSuccess(told -> watchList.settle(sale, head, true));
    }
    // How far behind it is cannot be read, but an alert on the lag must not rest.
    lagBySale.merge(sale, 1L, Math::max);
    if (unreadable.add(sale)) {
      log.error("Cannot follow sale {}: {}", sale, refusal.detail());
    }
    watchList.settle(sale, head, false);
    return Future.succeededFuture();
  }

  /** Runs the second step even if the first fails, and fails if either does. */
  private static Future<?> regardless(Future<?> first, Supplier<Future<?>> second) {
    return first.transform(any -> Future.join(first, second.get()));
  }
}
