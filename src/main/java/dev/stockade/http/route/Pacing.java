package dev.stockade.http.route;

import dev.stockade.bus.Progress;
import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Outcome;
import io.vertx.core.Future;
import io.vertx.core.Promise;

/**
 * When a heavy read may use Redis, one turn at a time. It has a turn when its endpoint is called.
 */
public interface Pacing {
  /** Ends this turn, and completes with the next. It fails once nobody is left to answer. */
  Future<Void> next();

  /** Ends this turn, for work that now only waits. It fails once nobody is left to answer. */
  Future<Void> standAside();

  /** Takes a command that has begun to its end, with a turn and a fresh deadline for each step. */
  default <R> Future<Outcome<R>> finish(Future<Progress<R>> begun, Deadline deadline) {
    Promise<Outcome<R>> outcome = Promise.promise();
    follow(begun, deadline, outcome);
    return outcome.future();
  }

  private <R> void follow(Future<Progress<R>> step, Deadline first, Promise<Outcome<R>> outcome) {
    step.onComplete(
        progress -> {
          if (progress instanceof Progress.Paused<R> paused) {
            Future<Void> turn = paused.onlyWaits() ? standAside() : next();
            follow(turn.compose(go -> paused.resume().apply(first.renewed())), first, outcome);
          } else {
            outcome.complete(((Progress.Finished<R>) progress).outcome());
          }
        },
        outcome::fail);
  }
}
