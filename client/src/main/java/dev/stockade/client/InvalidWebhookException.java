package dev.stockade.client;

/** A request that is not shown to come from Stockade. Answer it with a 401, and do nothing. */
public final class InvalidWebhookException extends Exception {
  private static final long serialVersionUID = 1;

  InvalidWebhookException(String cause) {
    super(cause);
  }
}
