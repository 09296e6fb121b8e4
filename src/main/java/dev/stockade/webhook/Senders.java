package dev.stockade.webhook;

import dev.stockade.follow.ReadScheduler;
import dev.stockade.follow.RetryLog;
import dev.stockade.inventory.Event;
import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.FeedReader;
import dev.stockade.store.feed.FollowerPositions;
import dev.stockade.store.feed.FollowerReports.Progress;
import dev.stockade.store.feed.SetAsideEvents;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The sales that this copy is sending, and what their senders share. */
final class Senders {
  private static final Logger log = LoggerFactory.getLogger(Senders.class);
  private static final long NANOS_BETWEEN_WARNINGS = Duration.ofSeconds(30).toNanos();

  final Vertx vertx;
  final FeedReader feed;
  final FollowerPositions positions;
  final SetAsideEvents setAside;
  final ReadScheduler scheduler;
  final RetryLog retryLog = new RetryLog();
  final MessageRefresher messages;
  final DeliveryQueue deliveries;
  final Set<Event.Kind> kinds;
  final MemoryBudget budget = new MemoryBudget();

  private final Map<String, SaleSender> bySale = new HashMap<>();
  private long lastWarningNanos = System.nanoTime() - NANOS_BETWEEN_WARNINGS;
  private boolean closed;

  Senders(StoreContext store, FollowerPositions positions, WebhookSettings settings) {
    this.positions = positions;
    vertx = store.vertx();
    setAside = new SetAsideEvents(store, positions);
    feed = new FeedReader(store);
    scheduler = new ReadScheduler(vertx, "read");
    messages = new MessageRefresher(store, feed);
    deliveries = new DeliveryQueue(vertx, settings, store.metrics(), messages::refresh);
    kinds = settings.subscriber().kinds();
  }

  /** Sees to it that the rest of a sale's feed is sent, unless another copy does. */
  Future<?> catchUp(String sale, Progress progress) {
    SaleSender sender = bySale.get(sale);
    if (sender != null) {
      if (!sender.position().saleCreatedAt().equals(progress.saleCreatedAt())) {
        return sender.end();
      }
      sender.update(progress);
    } else if ((progress.lag() > 0 || progress.retryDue()) && budget.admitsAnotherSale()) {
      return positions
          .takeLease(sale, progress.saleCreatedAt(), SaleSender.LEASE)
          .onSuccess(leased -> leased.ifPresent(lease -> start(lease, progress)));
    }
    return Future.succeededFuture();
  }

  Future<?> end(String sale) {
    SaleSender sender = bySale.get(sale);
    return sender == null ? Future.succeededFuture() : sender.end();
  }

  /** Lets another copy take over at once. */
  Future<?> close() {
    closed = true;
    scheduler.stop();
    retryLog.stop();
    return endAll();
  }

  Future<?> endAll() {
    return Future.join(List.copyOf(bySale.keySet()).stream().map(this::end).toList())
        .otherwiseEmpty();
  }

  void noteSetAside(String sale) {
    if (System.nanoTime() - lastWarningNanos >= NANOS_BETWEEN_WARNINGS) {
      lastWarningNanos = System.nanoTime();
      log.warn(
          "Setting aside events of sale {} that the endpoint keeps refusing. They are tried again"
              + " seldom, and --list-set-aside shows them.",
          sale);
    }
  }

  void remove(SaleSender sender) {
    bySale.remove(sender.position().sale());
    budget.changeSales(-1);
  }

  private void start(FollowerPositions.Lease lease, Progress progress) {
    if (!closed) {
      SaleSender sender = new SaleSender(this, lease);
      bySale.put(lease.position().sale(), sender);
      budget.changeSales(1);
      sender.update(progress);
    }
  }
}
