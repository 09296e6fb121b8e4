package dev.stockade.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** A request that the service does once per idempotency key. */
public abstract sealed class KeyedRequest<S extends KeyedRequest<S>>
    permits Cart, CartChange, Exchange, StockChange, Refund {
  final ObjectNode json = Json.object();
  @Nullable String idempotencyKey;

  KeyedRequest() {}

  abstract S self();

  /**
   * Uses a key of your own, such as an order's id, so that a repeat after your process restarts is
   * recognised too. Otherwise each {@link Call} gets a random one.
   */
  public S idempotencyKey(String key) {
    idempotencyKey = key;
    return self();
  }
}
