package dev.stockade.lock;

import dev.stockade.fault.Deadline;
import io.vertx.core.Future;
import java.util.Optional;

/** Where locks are kept. No call waits for a lock. */
interface LockStore {
  enum Mode {
    /** Take the lock if it is free. */
    TAKE,
    /** Only find a grant that the token already has. */
    FIND
  }

  Future<Attempt> acquire(Claim claim, Mode mode, Deadline deadline);

  /** Empty if the token does not hold the lock. */
  Future<Optional<Grant>> renew(Claim claim, Deadline deadline);

  /** Whether the token held the lock. With {@code announce} it wakes every instance's waiters. */
  Future<Boolean> release(String name, String token, boolean announce, Deadline deadline);

  /** Empty if nobody holds the lock. */
  Future<Optional<Grant>> inspect(String name, Deadline deadline);
}
