package dev.stockade.client;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the attempts at one call may have done. All its sendings share it, since a caller who has
 * stopped waiting for one may start another.
 */
final class Doubt {
  private int underWay;
  private boolean done;

  /** One that names the purchase is kept over later ones. */
  private @Nullable Problem cause;

  /** Whether an attempt may have taken effect unseen, or may yet. */
  synchronized boolean isOpen() {
    return cause != null || underWay > 0;
  }

  /** Why nobody can say that nothing was done. Empty if that can be said. */
  synchronized Optional<Problem> reason() {
    if (cause == null && (underWay > 0 || done)) {
      return Optional.of(
          Problem.unanswered("Another sending of this call is under way, or has succeeded", null));
    }
    return Optional.ofNullable(cause);
  }

  synchronized void began(Request request) {
    if (request.writes()) {
      underWay++;
    }
  }

  synchronized void ended(Request request, Reply reply) {
    if (!request.writes()) {
      return;
    }
    underWay--;
    if (!(reply instanceof Reply.Failure failure)) {
      done = true;
    } else if (failure.kind() == Reply.Kind.MAYBE_DONE
        && (cause == null || cause.purchaseId().isEmpty())) {
      cause = failure.problem();
    }
  }
}
