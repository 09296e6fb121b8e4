package dev.stockade.fault;

import io.vertx.core.Future;

/** Whoever waits for a piece of work. Long work asks them before each step. Any thread may ask. */
public interface Requester {
  /** One who never leaves, and whose work needs no permit. */
  Requester UNPACED =
      new Requester() {
        @Override
        public boolean hasLeft() {
          return false;
        }

        @Override
        public void pause() {}

        @Override
        public Future<Void> nextPermit() {
          return Future.succeededFuture();
        }
      };

  boolean hasLeft();

  /** Gives up the permit to take a step, for work that now only waits. */
  void pause();

  /**
   * Gives up the permit, and completes on the calling event loop when it has the next. It fails
   * with {@link UnavailableException} once nobody is left to answer.
   */
  Future<Void> nextPermit();
}
