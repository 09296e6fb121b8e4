package dev.stockade.lock;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.stockade.fault.UnavailableException;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * This instance's waiters for one lock, in order of arrival. Only the first tries for the lock,
 * when it may have come free, so Redis does the same work however many wait.
 */
final class Contenders {
  /** Redis does not promise to deliver a release's message, so the first also looks for itself. */
  private static final long LONGEST_SLEEP_MILLIS = 1000;

  /** For so long a lock may pass among these waiters before other instances' get a chance. */
  private static final long LONGEST_RUN_NANOS = MILLISECONDS.toNanos(10);

  private final Vertx vertx;
  private final LockStore store;
  private final Runnable onEmpty;
  private final Set<Waiter> waiters = new LinkedHashSet<>();

  /** Cleared before a try, not after, so that a release during one is not missed. */
  private boolean mayBeFree = true;

  /** The token that the last try found or made the holder. */
  private String holder = "";

  private long runEnd = System.nanoTime();
  private boolean isSucceeding;
  private int undecidedTries;
  private long alarm = -1;

  Contenders(Vertx vertx, LockStore store, Runnable onEmpty) {
    this.vertx = vertx;
    this.store = store;
    this.onEmpty = onEmpty;
  }

  void join(Waiter waiter) {
    waiters.add(waiter);
    if (waiters.size() == 1) {
      advance();
    } else {
      findGrantOf(waiter);
    }
  }

  /** The lock may be free for anybody. */
  void wake() {
    mayBeFree = true;
    advance();
  }

  /** Whether the first waiter may follow this holder with no word to other instances. */
  boolean maySucceed(String token) {
    return token.equals(holder) && System.nanoTime() - runEnd < 0 && !first().asking;
  }

  /** Sends the first waiter's try right behind a release, so that both share one round trip. */
  void succeed(String token, Future<?> released) {
    isSucceeding = true;
    wake();
    // A release that had to be sent again may have come after the try.
    released.onComplete(
        done -> {
          if (token.equals(holder) && !waiters.isEmpty() && !first().asking) {
            wake();
          }
        });
  }

  /** Nobody is told that another holds the lock before Redis has been asked about their token. */
  void timeOut(Waiter waiter) {
    if (!waiter.hasAsked) {
      ask(waiter, LockStore.Mode.FIND);
    }
    dismiss(waiter, Future.succeededFuture(Optional.empty()));
  }

  /** Ends a wait with this answer, unless a try that is under way wins the lock. */
  void dismiss(Waiter waiter, Future<Optional<Attempt.Granted>> answer) {
    if (waiter.asking) {
      waiter.parting = answer;
    } else {
      leave(waiter, answer);
    }
  }

  void dismissAll(Throwable cause) {
    List.copyOf(waiters).forEach(waiter -> dismiss(waiter, Future.failedFuture(cause)));
  }

  private void advance() {
    if (mayBeFree && !waiters.isEmpty() && !first().asking) {
      mayBeFree = false;
      ask(first(), LockStore.Mode.TAKE);
    }
  }

  // The holder may be a waiter whose answer was lost, and must not queue behind its own lock.
  private void findGrantOf(Waiter waiter) {
    if (!waiter.asking && waiter.claim.token().equals(holder)) {
      ask(waiter, LockStore.Mode.FIND);
    }
  }

  private void noteHolder(Waiter asker, Attempt attempt) {
    if (attempt instanceof Attempt.Granted) {
      holder = asker.claim.token();
      waiters.stream().filter(other -> !other.equals(asker)).toList().forEach(this::findGrantOf);
      runEnd = isSucceeding ? runEnd : System.nanoTime() + LONGEST_RUN_NANOS;
    } else if (attempt instanceof Attempt.Held held && !held.token().equals(holder)) {
      holder = held.token();
      List.copyOf(waiters).forEach(this::findGrantOf);
    }
    isSucceeding = false;
  }

  private void ask(Waiter waiter, LockStore.Mode mode) {
    waiter.asking = true;
    waiter.hasAsked = true;
    store
        .acquire(waiter.claim, mode, waiter.deadline.renewed())
        .onComplete(
            attempt -> answered(waiter, mode, attempt), failure -> failed(waiter, mode, failure));
  }

  private void answered(Waiter waiter, LockStore.Mode mode, Attempt attempt) {
    waiter.asking = false;
    if (mode == LockStore.Mode.TAKE) {
      sleep(millisUntilNextTry(attempt));
      noteHolder(waiter, attempt);
    }
    if (attempt instanceof Attempt.Granted granted) {
      leave(waiter, Future.succeededFuture(Optional.of(granted)));
    } else if (waiter.parting != null) {
      leave(waiter, waiter.parting);
    }
    advance();
  }

  private void failed(Waiter waiter, LockStore.Mode mode, Throwable failure) {
    waiter.asking = false;
    leave(waiter, Future.failedFuture(failure));
    if (mode == LockStore.Mode.TAKE) {
      // Left to time out one by one, they would be told that the lock is held, which nobody knows.
      dismissAll(new UnavailableException("Redis became unavailable during the wait."));
      mayBeFree = true;
    }
    advance();
  }

  private long millisUntilNextTry(Attempt attempt) {
    if (attempt instanceof Attempt.Undecided) {
      // Random, or the same contenders would split the votes again.
      return ThreadLocalRandom.current().nextLong(8L << Math.min(undecidedTries++, 7));
    }
    undecidedTries = 0;
    return attempt instanceof Attempt.Held held
        ? held.ttlMillis()
        : ((Attempt.Granted) attempt).grant().validMillis();
  }

  private void sleep(long millis) {
    vertx.cancelTimer(alarm);
    alarm = vertx.setTimer(Math.min(millis + 1, LONGEST_SLEEP_MILLIS), id -> wake());
  }

  private void leave(Waiter waiter, Future<Optional<Attempt.Granted>> answer) {
    if (!waiters.remove(waiter)) {
      return;
    }
    if (waiters.isEmpty()) {
      vertx.cancelTimer(alarm);
      onEmpty.run();
    }
    answer.onComplete(waiter.answer);
  }

  private Waiter first() {
    return waiters.iterator().next();
  }
}
