package dev.stockade.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/**
 * A lock that one thread in all processes holds at a time. It is reentrant for a thread within one
 * {@link Stockade} client, and is renewed in the background while held.
 *
 * <pre>{@code
 * try (Lease lease = stockade.lock("payouts").acquire()) {
 *   payOut(lease.fence());
 * }
 * }</pre>
 *
 * <p>Unlike a local lock it can be lost, as when the process stalls past the TTL. Pass {@link
 * Lease#fence} to whatever the lock guards.
 */
public final class StockadeLock implements Lock {
  record Owner(String lock, Thread thread) {}

  private static final long FOREVER = Long.MAX_VALUE;

  private final LockCalls calls;
  private final ConcurrentMap<Owner, Tenure> tenures;

  StockadeLock(LockCalls calls, ConcurrentMap<Owner, Tenure> tenures) {
    this.calls = calls;
    this.tenures = tenures;
  }

  /** Waits for the lock, through outages too. Closing the lease unlocks it. */
  @CheckReturnValue
  public Lease acquire() throws InterruptedException {
    lockInterruptibly();
    return lease();
  }

  /**
   * Waits this long for the lock, and is empty if another still holds it.
   *
   * @throws StockadeException if the time ran out while the service was unavailable
   */
  @CheckReturnValue
  public Optional<Lease> tryAcquire(Duration wait) throws InterruptedException {
    return take(NANOSECONDS.convert(wait)) ? Optional.of(lease()) : Optional.empty();
  }

  @Override
  public void lock() {
    takeUninterruptibly(FOREVER);
  }

  @Override
  public void lockInterruptibly() throws InterruptedException {
    take(FOREVER);
  }

  /** As {@link #tryAcquire} with no wait, so it throws if the service is unavailable. */
  @Override
  public boolean tryLock() {
    return takeUninterruptibly(0);
  }

  /** As {@link #tryAcquire}, so it throws if the service is unavailable. */
  @Override
  public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
    return take(unit.toNanos(time));
  }

  /**
   * Undoes one acquisition, and releases the lock with the last.
   *
   * @throws LockLostException if it was lost, so that the work may not have run alone
   * @throws IllegalMonitorStateException if this thread has not acquired it
   */
  @Override
  public void unlock() {
    current().exit();
  }

  /** The fence of this thread's grant: see {@link Lease#fence}. */
  public long fence() {
    return current().fence();
  }

  /** Runs the callback if this thread's grant is lost: see {@link Lease#onLost}. */
  public void onLost(Runnable callback) {
    current().onLost(callback);
  }

  /** Whether this thread acquired the lock, and has neither unlocked nor lost it. */
  public boolean isHeldByCurrentThread() {
    Tenure tenure = tenures.get(owner());
    return tenure != null && tenure.isHeld();
  }

  @Override
  public Condition newCondition() {
    throw new UnsupportedOperationException("A Stockade lock has no conditions");
  }

  private boolean takeUninterruptibly(long waitNanos) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return take(waitNanos);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private boolean take(long waitNanos) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    Owner owner = owner();
    Tenure held = tenures.get(owner);
    if (held != null) {
      held.enter();
      return true;
    }
    Optional<Acquisition.Granted> granted = new Acquisition(calls, waitNanos).await();
    granted.ifPresent(
        grant -> tenures.put(owner, Tenure.begin(calls, grant, () -> tenures.remove(owner))));
    return granted.isPresent();
  }

  private Lease lease() {
    return new Lease(current());
  }

  private Tenure current() {
    Tenure tenure = tenures.get(owner());
    if (tenure == null) {
      throw new IllegalMonitorStateException("This thread has not acquired lock " + calls.name());
    }
    return tenure;
  }

  private Owner owner() {
    return new Owner(calls.name(), Thread.currentThread());
  }
}
