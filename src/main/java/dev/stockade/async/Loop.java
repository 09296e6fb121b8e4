package dev.stockade.async;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Supplier;

/**
 * A loop of asynchronous steps. Unlike a recursive {@code compose}, it keeps no chain of futures.
 */
public final class Loop {
  private Loop() {}

  /**
   * Takes one step after another while they answer true. A step that does must not be immediate.
   */
  public static Future<Void> whileTrue(Supplier<Future<Boolean>> step) {
    Promise<Void> done = Promise.promise();
    next(step, done);
    return done.future();
  }

  private static void next(Supplier<Future<Boolean>> step, Promise<Void> done) {
    Future.succeededFuture()
        .compose(start -> step.get())
        .onComplete(
            more -> {
              if (more) {
                next(step, done);
              } else {
                done.complete();
              }
            },
            done::fail);
  }
}
