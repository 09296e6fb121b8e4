package dev.stockade.bus;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Outcome;
import dev.stockade.store.Steps;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.function.Function;

/**
 * Turns the end of each step of a read into an answer to its caller. It lives on the inventory
 * verticle's event loop.
 */
final class LongRead<R> implements Steps {
  private Promise<Progress<R>> step = Promise.promise();
  private Promise<Deadline> resumed = Promise.promise();
  private final Promise<Progress<R>> end = Promise.promise();

  private LongRead() {}

  /** Takes the first step. */
  static <R> Future<Progress<R>> begin(Function<Steps, Future<Outcome<R>>> work) {
    LongRead<R> read = new LongRead<>();
    Future<Progress<R>> first = read.step.future();
    work.apply(read)
        .<Progress<R>>map(Progress.Finished::new)
        .onComplete(read.end)
        .onComplete(finished -> read.step.tryComplete(finished), cause -> read.step.tryFail(cause));
    return first;
  }

  @Override
  public Future<Deadline> next() {
    return pause(false);
  }

  @Override
  public Future<Deadline> nextToWait() {
    return pause(true);
  }

  // Parts of a read that run side by side share a pause.
  private Future<Deadline> pause(boolean onlyWaits) {
    Future<Deadline> next = resumed.future();
    step.tryComplete(new Progress.Paused<>(onlyWaits, this::resume));
    return next;
  }

  private Future<Progress<R>> resume(Deadline deadline) {
    if (end.future().isComplete()) {
      return end.future();
    }
    Promise<Deadline> paused = resumed;
    resumed = Promise.promise();
    step = Promise.promise();
    Future<Progress<R>> next = step.future();
    paused.complete(deadline);
    return next;
  }
}
