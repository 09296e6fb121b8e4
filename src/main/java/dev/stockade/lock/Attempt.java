package dev.stockade.lock;

/** How one try for a lock ended. */
sealed interface Attempt {
  /**
   * The claim holds the lock.
   *
   * @param undo gives it back, unless another request has learned of the grant
   */
  record Granted(Grant grant, Runnable undo) implements Attempt {}

  /** Another holds it, for this long unless they renew or release. */
  record Held(long ttlMillis) implements Attempt {}

  /** Nobody was seen to hold it, so no release may come: contenders split a quorum's votes. */
  record Undecided() implements Attempt {}
}
