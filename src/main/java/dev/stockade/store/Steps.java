package dev.stockade.store;

import dev.stockade.fault.Deadline;
import io.vertx.core.Future;

/**
 * Divides a long read into steps. Each call ends a step and hands control back to whoever asked for
 * the read. If they have left, the future never completes, and the read is simply dropped.
 */
public interface Steps {
  /** Completes with the deadline of the next step. */
  Future<Deadline> next();

  /** As {@link #next}, before a step that only waits, and so takes nothing from other work. */
  Future<Deadline> nextToWait();

  /** For a read that goes on at once, with as much time for each step as for its first. */
  static Steps unpaced(Deadline first) {
    return new Steps() {
      @Override
      public Future<Deadline> next() {
        return Future.succeededFuture(first.renewed());
      }

      @Override
      public Future<Deadline> nextToWait() {
        return next();
      }
    };
  }
}
