package dev.stockade.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.Optional;
import java.util.UUID;

/** One thread's wait for a lock. However it ends without a grant, it leaves no lock behind. */
final class Acquisition {
  /**
   * A grant that is safe to start work on.
   *
   * @param validUntil by {@link System#nanoTime}
   */
  record Granted(String token, long fence, long validUntil) {}

  private final LockCalls calls;
  private final long waitNanos;
  private final long started = System.nanoTime();

  /** The same for every attempt, so that a retry finds a grant whose answer was lost. */
  private final String token = UUID.randomUUID().toString();

  private boolean mayHold;

  Acquisition(LockCalls calls, long waitNanos) {
    this.calls = calls;
    this.waitNanos = Math.max(0, waitNanos);
  }

  /** Empty if another holder outlasted the wait. */
  Optional<Granted> await() throws InterruptedException {
    try {
      while (true) {
        Outcome<Granted> outcome = attempt();
        if (outcome instanceof Outcome.Ok<Granted> ok) {
          mayHold = false;
          return Optional.of(ok.value());
        }
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        if (outcome instanceof Outcome.Refused<Granted> refused
            && refused.problem().status() != 409) {
          throw new StockadeException(refused.problem());
        }
        if (remaining() == 0) {
          return outcome instanceof Outcome.Refused
              ? Optional.empty()
              : Optional.of(outcome.orElseThrow());
        }
      }
    } finally {
      if (mayHold) {
        calls.abandon(token);
      }
    }
  }

  private Outcome<Granted> attempt() {
    Outcome<Granted> outcome = send(calls.acquire(token, remaining()));
    // Validity counts from the asking, since nobody knows how long the answer travelled. After a
    // long wait that leaves little, and only a renewal shows that the lock is still ours.
    if (outcome instanceof Outcome.Ok<Granted> ok
        && ok.value().validUntil() - System.nanoTime() < calls.ttlNanos() * 2 / 3) {
      return send(calls.renew(token, calls.ttlNanos() / 3));
    }
    return outcome;
  }

  private Outcome<Granted> send(Call<LockCalls.Grant> call) {
    long asked = System.nanoTime();
    Outcome<LockCalls.Grant> outcome = call.send();
    mayHold |= call.wasInDoubt() || outcome instanceof Outcome.Ok;
    return outcome.map(
        grant ->
            new Granted(token, grant.fence(), asked + MILLISECONDS.toNanos(grant.validMillis())));
  }

  private long remaining() {
    return Math.max(0, waitNanos - (System.nanoTime() - started));
  }
}
