package dev.stockade.webhook;

import dev.stockade.follow.ReadScheduler;
import dev.stockade.inventory.Event;
import dev.stockade.store.StoreContext;
import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FeedReader;
import dev.stockade.store.feed.FollowerPositions;
import dev.stockade.store.feed.FollowerReports.Progress;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The sales that this copy is sending, and what their senders share. */
final class Senders {
  final Vertx vertx;
  final FeedReader feed;
  final FollowerPositions positions;
  final ReadScheduler scheduler;
  final DeliveryQueue deliveries;
  final Set<Event.Kind> kinds;
  final MemoryBudget budget = new MemoryBudget();

  private final Map<String, SaleSender> bySale = new HashMap<>();
  private boolean closed;

  Senders(StoreContext store, FollowerPositions positions, WebhookSettings settings) {
    this.positions = positions;
    vertx = store.vertx();
    feed = new FeedReader(store);
    scheduler = new ReadScheduler(vertx, "read");
    deliveries = new DeliveryQueue(vertx, settings, store.metrics());
    kinds = settings.kinds();
  }

  /** Sees to it that the rest of a sale's feed is sent, unless another copy does. */
  Future<?> catchUp(String sale, Progress progress) {
    SaleSender sender = bySale.get(sale);
    if (sender != null) {
      if (!sender.position().saleCreatedAt().equals(progress.saleCreatedAt())) {
        return sender.end();
      }
      sender.feedEndsAt(progress.latestSeq());
    } else if (progress.reportedSeq() < progress.latestSeq() && budget.admitsAnotherSale()) {
      return positions
          .takeLease(sale, progress.saleCreatedAt(), SaleSender.LEASE)
          .onSuccess(leased -> leased.ifPresent(position -> start(position, progress)));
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
    return Future.join(List.copyOf(bySale.keySet()).stream().map(this::end).toList())
        .otherwiseEmpty();
  }

  void remove(SaleSender sender) {
    bySale.remove(sender.position().sale());
    budget.changeSales(-1);
  }

  private void start(Bookmark position, Progress progress) {
    if (!closed) {
      SaleSender sender = new SaleSender(this, position);
      bySale.put(position.sale(), sender);
      budget.changeSales(1);
      sender.feedEndsAt(progress.latestSeq());
    }
  }
}
