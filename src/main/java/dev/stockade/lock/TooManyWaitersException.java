package dev.stockade.lock;

/** Refuses a wait, so that waiters cannot crowd out the renewals and releases of holders. */
public final class TooManyWaitersException extends RuntimeException {
  TooManyWaitersException() {
    super("Too many requests are waiting for locks.", null, false, false);
  }
}
