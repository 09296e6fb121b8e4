package dev.stockade.lock;

import dev.stockade.fault.Deadline;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request among the {@link Contenders} for a lock. */
final class Waiter {
  final Claim claim;
  final Deadline deadline;
  final Promise<Optional<Attempt.Granted>> answer = Promise.promise();

  /** While Redis is being asked on its behalf, only that reply may answer it. */
  boolean asking;

  /** Whether Redis has been asked at all if this token already holds the lock. */
  boolean hasAsked;

  /** What it gets unless Redis grants the lock, once it may wait no longer. */
  @Nullable Future<Optional<Attempt.Granted>> parting;

  Waiter(Claim claim, Deadline deadline) {
    this.claim = claim;
    this.deadline = deadline;
  }
}
