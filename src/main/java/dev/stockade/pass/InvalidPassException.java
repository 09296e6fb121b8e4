package dev.stockade.pass;

/** A pass is refused. Its holder sees the message. */
public final class InvalidPassException extends RuntimeException {
  InvalidPassException(String cause) {
    super("The pass " + cause + ".", null, false, false);
  }
}
