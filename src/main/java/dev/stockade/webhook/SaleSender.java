package dev.stockade.webhook;

import dev.stockade.follow.PageConsumer;
import dev.stockade.follow.ReadTask;
import dev.stockade.store.feed.Bookmark;
import dev.stockade.store.feed.FeedReader.Continuation;
import dev.stockade.store.feed.FollowerPositions;
import dev.stockade.store.feed.FollowerReports.Progress;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends one sale's events while this copy has its lease. It reads ahead as far as the budget
 * allows, keeps the position in Redis, and ends when there has been nothing to do for a while.
 */
final class SaleSender implements PageConsumer {
  static final Duration LEASE = Duration.ofSeconds(5);

  private static final Logger log = LoggerFactory.getLogger(SaleSender.class);
  private static final long TICK_MILLIS = 100;
  private static final long RENEWAL_NANOS = LEASE.toNanos() / 4;
  private static final long LINGER_NANOS = Duration.ofSeconds(1).toNanos();

  private final Senders all;
  private final PendingMessages pending;
  private final SetAsideWriter setAside;
  private final ReadTask task;
  private Bookmark kept;
  private long keptAtNanos = System.nanoTime();
  private long busyAtNanos = System.nanoTime();
  private long latestSeq;
  private boolean retrying;
  private boolean ended;

  SaleSender(Senders all, FollowerPositions.Lease lease) {
    Bookmark position = lease.position();
    this.all = all;
    kept = position;
    pending = new PendingMessages(position, all.deliveries, this::bytesChanged);
    setAside = new SetAsideWriter(all, pending, lease.hasSetAside(), this::end);
    task = new ReadTask(all.feed, position.sale(), this);
    scheduleTick();
  }

  /** As last kept in Redis. */
  Bookmark position() {
    return kept;
  }

  /** Starts on whatever there is to do. */
  void update(Progress progress) {
    feedEndsAt(progress.latestSeq());
    if (progress.retryDue() && !retrying) {
      retrying = true;
      Future<?> pass = new SetAsideRetry(all, () -> !ended).run(kept.sale());
      all.retryLog
          .watch("retry the set-aside events of sale " + kept.sale(), pass)
          .onComplete(any -> retrying = false);
    }
  }

  /** Reads on, if the feed ends somewhere else and there is room. */
  private void feedEndsAt(long seq) {
    latestSeq = seq;
    if (latestSeq != pending.readTo().seq() && roomAfter(pending.readTo()) > 0) {
      all.scheduler.request(task);
    }
  }

  @Override
  public Future<Optional<Bookmark>> resume() {
    return Future.succeededFuture(Optional.of(pending.readTo()));
  }

  @Override
  public int roomAfter(Bookmark bookmark) {
    return ended ? 0 : all.budget.eventsFor(pending.bytes());
  }

  @Override
  public Future<Boolean> accept(Bookmark from, Continuation page) {
    List<Message> messages =
        page.events().stream()
            .filter(event -> all.kinds.contains(event.kind()))
            .map(event -> new Message(from.sale(), from.saleCreatedAt(), event))
            .toList();
    latestSeq = page.latestSeq();
    busyAtNanos = System.nanoTime();
    return setAside.admit(messages, page.end()).map(admitted -> !ended);
  }

  /** The position in Redis went back with the feed, so the next sender starts from there. */
  @Override
  public Future<?> diverged(Bookmark at, long latestSeq) {
    log.warn(
        "Redis has lost events of sale {}, up to event {}, that may have been delivered",
        at.sale(),
        at.seq());
    return end();
  }

  /** Drops what is undelivered, keeps the position and gives up the lease. */
  Future<?> end() {
    if (ended) {
      return Future.succeededFuture();
    }
    ended = true;
    pending.discard();
    all.remove(this);
    return all.positions.advance(pending.deliveredTo(), Duration.ZERO);
  }

  private void bytesChanged(long change) {
    all.budget.changeBytes(change);
    if (change < 0) {
      busyAtNanos = System.nanoTime();
      if (latestSeq > pending.readTo().seq()) {
        feedEndsAt(latestSeq);
      }
    }
  }

  private void scheduleTick() {
    if (!ended) {
      all.vertx.setTimer(
          TICK_MILLIS,
          id ->
              all.retryLog
                  .watch("set events of sale " + kept.sale() + " aside", setAside.setRefusedAside())
                  .transform(any -> tick().mapEmpty())
                  .onComplete(any -> scheduleTick()));
    }
  }

  // A call that fails is made up for by the next. Meanwhile it may send duplicates.
  private Future<?> tick() {
    long now = System.nanoTime();
    Bookmark delivered = pending.deliveredTo();
    boolean unchanged = delivered.equals(kept);
    boolean idle = unchanged && pending.bytes() == 0 && !retrying;
    if (ended || (idle && now - busyAtNanos > LINGER_NANOS)) {
      return end();
    }
    if (unchanged && now - keptAtNanos < RENEWAL_NANOS) {
      return Future.succeededFuture();
    }
    return all.positions
        .advance(delivered, LEASE)
        .onSuccess(
            mayGoOn -> {
              kept = delivered;
              keptAtNanos = now;
              if (!mayGoOn) {
                end();
              }
            });
  }
}
