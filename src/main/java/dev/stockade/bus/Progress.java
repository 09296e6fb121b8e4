package dev.stockade.bus;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Outcome;
import io.vertx.core.Future;
import java.util.function.Function;

/** Where a command stands after a step. Only a long read takes more than one. */
public sealed interface Progress<R> {
  record Finished<R>(Outcome<R> outcome) implements Progress<R> {}

  /**
   * Nothing more happens until the caller resumes it. To abandon it, just drop it.
   *
   * @param onlyWaits whether the next step does no work, as in a long poll
   * @param resume takes the next step, within a deadline
   */
  record Paused<R>(boolean onlyWaits, Function<Deadline, Future<Progress<R>>> resume)
      implements Progress<R> {}
}
