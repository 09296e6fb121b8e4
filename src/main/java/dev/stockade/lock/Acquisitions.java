package dev.stockade.lock;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.UnavailableException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** This instance's requests to acquire locks, and the waits of those that find theirs held. */
final class Acquisitions {
  private final Vertx vertx;
  private final LockStore store;
  private final List<LockServer> servers;
  private final int mostWaiters;
  private final Map<String, Contenders> byLock = new HashMap<>();
  private final AtomicInteger waiters = new AtomicInteger();
  private boolean watching;
  private boolean closed;

  Acquisitions(Vertx vertx, LockStore store, List<LockServer> servers, int mostWaiters) {
    this.vertx = vertx;
    this.store = store;
    this.servers = servers;
    this.mostWaiters = mostWaiters;
  }

  /** Safe to read from any thread. */
  int waiters() {
    return waiters.get();
  }

  /** Empty if the lock is still held after the wait. */
  Future<Optional<Grant>> acquire(
      Claim claim, long waitMillis, Deadline deadline, Future<?> callerGone) {
    Future<Optional<Attempt.Granted>> answer =
        waitMillis > 0 && !closed
            ? await(new Waiter(claim, deadline), waitMillis, callerGone)
            : store
                .acquire(claim, LockStore.Mode.TAKE, deadline)
                .map(attempt -> withoutWaiting(attempt, waitMillis));
    return answer
        .onSuccess(
            won -> won.ifPresent(granted -> callerGone.onSuccess(gone -> granted.undo().run())))
        .map(won -> won.map(Attempt.Granted::grant));
  }

  /** Whether the token held the lock. */
  Future<Boolean> release(String name, String token, Deadline deadline) {
    Contenders contenders = byLock.get(name);
    if (contenders == null || !contenders.maySucceed(token)) {
      return store.release(name, token, true, deadline);
    }
    Future<Boolean> released = store.release(name, token, false, deadline);
    contenders.succeed(token, released);
    return released;
  }

  /** Sends waiters on to other instances, so that they do not hold up this one's shutdown. */
  void close() {
    closed = true;
    List.copyOf(byLock.values()).forEach(contenders -> contenders.dismissAll(stopping()));
  }

  private static Optional<Attempt.Granted> withoutWaiting(Attempt attempt, long waitMillis) {
    if (attempt instanceof Attempt.Granted granted) {
      return Optional.of(granted);
    }
    if (waitMillis > 0) {
      throw stopping();
    }
    return Optional.empty();
  }

  private Future<Optional<Attempt.Granted>> await(
      Waiter waiter, long waitMillis, Future<?> callerGone) {
    if (waiters.get() >= mostWaiters) {
      return Future.failedFuture(new TooManyWaitersException());
    }
    waiters.incrementAndGet();
    watchReleases();
    Contenders contenders =
        byLock.computeIfAbsent(
            waiter.claim.name(), name -> new Contenders(vertx, store, () -> byLock.remove(name)));
    contenders.join(waiter);
    long timer = vertx.setTimer(waitMillis, id -> contenders.timeOut(waiter));
    callerGone.onSuccess(
        gone -> contenders.dismiss(waiter, Future.succeededFuture(Optional.empty())));
    return waiter
        .answer
        .future()
        .onComplete(
            answered -> {
              waiters.decrementAndGet();
              vertx.cancelTimer(timer);
            });
  }

  // Not before the first waiter, so that a shop that uses no locks keeps no subscription.
  private void watchReleases() {
    if (!watching) {
      watching = true;
      servers.forEach(
          server ->
              server.watchReleases(
                  this::wake, () -> List.copyOf(byLock.keySet()).forEach(this::wake)));
    }
  }

  private void wake(String name) {
    Contenders contenders = byLock.get(name);
    if (contenders != null) {
      contenders.wake();
    }
  }

  private static UnavailableException stopping() {
    return new UnavailableException("This instance is stopping.");
  }
}
