package dev.stockade.fault;

/** The request's time ran out after it was sent: it may have taken effect. */
public final class OutcomeUnknownException extends RuntimeException {
  public OutcomeUnknownException(String message) {
    super(message, null, false, false);
  }
}
