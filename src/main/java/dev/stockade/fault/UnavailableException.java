package dev.stockade.fault;

/** The request could not be served, and nothing was done or will be. Users see the message. */
public final class UnavailableException extends RuntimeException {
  public UnavailableException(String message) {
    super(message, null, false, false);
  }
}
