package dev.stockade.inventory;

/** Input that the contract forbids. The message names the field and the cause. */
public final class InvalidInputException extends RuntimeException {
  public InvalidInputException(String field, String cause) {
    super(field + " " + cause, null, false, false);
  }
}
