package dev.stockade.json;

/** A body holds more than any valid request does. */
public final class TooLargeException extends RuntimeException {
  TooLargeException(String detail) {
    super(detail, null, false, false);
  }
}
