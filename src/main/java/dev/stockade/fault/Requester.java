package dev.stockade.fault;

import io.vertx.core.Future;

/** Whoever waits for a piece of work. Long work asks them before each step. Any thread may ask. */
public interface Requester {
  /** One who never leaves, and whose work takes no turns. */
  Requester STEADFAST =
      new Requester() {
        @Override
        public boolean hasLeft() {
          return false;
        }

        @Override
        public void pause() {}

        @Override
        public Future<Void> nextTurn() {
          return Future.succeededFuture();
        }
      };

  boolean hasLeft();

  /** Gives up the turn, for work that now only waits. */
  void pause();

  /**
   * Gives up the turn, and completes on the calling event loop when it has come round again. It
   * fails with {@link UnavailableException} once nobody is left to answer.
   */
  Future<Void> nextTurn();
}
