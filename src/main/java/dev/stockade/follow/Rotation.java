package dev.stockade.follow;

import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Runs a few sales' stints at a time, so that memory is bounded and no backlog starves. */
public final class Rotation {
  public static final int AT_ONCE = 4;

  private static final long REST_MILLIS = 1_000;

  private final Vertx vertx;
  private final String verb;
  private final Troubles troubles = new Troubles();
  private final Map<String, Stint> waiting = new LinkedHashMap<>();
  // In a stint, or resting after a failure.
  private final Set<String> occupied = new HashSet<>();
  private int running;
  private boolean stopped;

  /** The verb is for the log: "Cannot … sale drop". */
  public Rotation(Vertx vertx, String verb) {
    this.vertx = vertx;
    this.verb = verb;
  }

  /** It is ignored while the sale is occupied, since the next round asks again. */
  public void request(Stint stint) {
    if (!occupied.contains(stint.sale())) {
      waiting.put(stint.sale(), stint);
      startNext();
    }
  }

  public void stop() {
    stopped = true;
    troubles.stop();
  }

  private void startNext() {
    if (!stopped && running < AT_ONCE && !waiting.isEmpty()) {
      Stint stint = waiting.values().iterator().next();
      waiting.remove(stint.sale());
      occupied.add(stint.sale());
      running++;
      troubles
          .watch(verb + " sale " + stint.sale(), Future.succeededFuture(stint).compose(Stint::run))
          // Not at once: a queue of stints that all fail at once would overflow the stack.
          .onComplete(more -> vertx.runOnContext(later -> end(stint, more)));
    }
  }

  private void end(Stint stint, AsyncResult<Boolean> more) {
    running--;
    if (more.failed()) {
      vertx.setTimer(REST_MILLIS, id -> occupied.remove(stint.sale()));
    } else {
      occupied.remove(stint.sale());
      if (more.result()) {
        waiting.put(stint.sale(), stint);
      }
    }
    startNext();
  }
}
