package dev.stockade.client;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Makes single attempts: through the batcher where the API allows it, and otherwise directly. */
record Transport(HttpSender sender, Endpoints endpoints, Batcher batcher, Duration retryFor) {

  /** The same transport, giving up on a direct attempt after this long at the latest. */
  Transport impatient(Duration longest) {
    return new Transport(sender.impatient(longest), endpoints, batcher, retryFor);
  }

  /**
   * Waits for the reply.
   *
   * @throws InterruptedException if the request may have left by then
   */
  Reply exchange(Request request) throws InterruptedException {
    return request.entry() == null
        ? sender.send(endpoints.pick(), request)
        : batcher.exchange(request.entry().salePath(), request);
  }

  /** A request that has to wait is not sent if it is {@code abandoned} by then. */
  CompletableFuture<Reply> exchangeAsync(Request request, BooleanSupplier abandoned) {
    return request.entry() == null
        ? sender.sendAsync(endpoints.pick(), request)
        : batcher.exchangeAsync(request.entry().salePath(), request, abandoned);
  }
}
