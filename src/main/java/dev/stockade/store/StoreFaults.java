package dev.stockade.store;

import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.fault.UnavailableException;

/** Restates a fault in terms of what the caller asked for. */
public final class StoreFaults {
  private StoreFaults() {}

  /** For a request of which an earlier call may have done something. */
  public static Throwable inDoubt(Throwable cause) {
    return cause instanceof UnavailableException
        ? new OutcomeUnknownException(String.valueOf(cause.getMessage()))
        : cause;
  }

  /** For a call that was only a read or a preparation: whether it ran changes nothing for users. */
  public static Throwable nothingDone(Throwable cause) {
    return cause instanceof OutcomeUnknownException
        ? new UnavailableException(String.valueOf(cause.getMessage()))
        : cause;
  }
}
