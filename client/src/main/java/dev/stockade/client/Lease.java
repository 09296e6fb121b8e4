package dev.stockade.client;

/** One acquisition of a {@link StockadeLock}. The thread that acquired it closes it. */
public final class Lease implements AutoCloseable {
  private final Tenure tenure;
  private volatile boolean closed;

  Lease(Tenure tenure) {
    this.tenure = tenure;
  }

  /**
   * A number that is larger with every new grant of the lock. A store that refuses a smaller fence
   * than it has seen is safe from a holder that lost the lock without knowing.
   */
  public long fence() {
    return tenure.fence();
  }

  /** False once it is closed or lost. It asks no server, and any thread may call it. */
  public boolean isHeld() {
    return !closed && tenure.isHeld();
  }

  /**
   * Runs the callback once, on a background thread, if the lock is or has been lost: when a renewal
   * is refused, or none succeeds in time. {@code Thread.currentThread()::interrupt} is a good one.
   */
  public void onLost(Runnable callback) {
    tenure.onLost(callback);
  }

  /**
   * Unlocks, the first time that it is called.
   *
   * @throws LockLostException if the lock was lost, so that the work may not have run alone
   */
  @Override
  public void close() {
    if (!closed) {
      tenure.requireOwner();
      closed = true;
      tenure.exit();
    }
  }
}
