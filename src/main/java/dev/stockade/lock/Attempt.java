package dev.stockade.lock;

/** How one try for a lock ended. */
sealed interface Attempt {
  /**
   * The claim holds the lock.
   *
   * @param undo gives it back, unless another request has learned of the grant
   */
  record Granted(Grant grant, Runnable undo) implements Attempt {}

  /** Another token holds it, for this long unless it renews or releases. */
  record Held(String token, long ttlMillis) implements Attempt {}

  /** Nobody was seen to hold it, so no release may come: contenders split a quorum's votes. */
  record Undecided() implements Attempt {}
}
