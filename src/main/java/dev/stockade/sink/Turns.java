package dev.stockade.sink;

import io.vertx.core.AsyncResult;
import io.vertx.core.Vertx;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Copies a few sales at a time, in rotation, so that memory is bounded and no backlog starves. */
final class Turns {
  static final int AT_ONCE = 4;

  private static final long REST_MILLIS = 1_000;

  private final Vertx vertx;
  private final Troubles troubles;
  private final Map<String, Turn> waiting = new LinkedHashMap<>();
  // Being copied, or resting after a failure.
  private final Set<String> occupied = new HashSet<>();
  private int running;

  Turns(Vertx vertx, Troubles troubles) {
    this.vertx = vertx;
    this.troubles = troubles;
  }

  void request(Turn turn) {
    if (!occupied.contains(turn.sale())) {
      waiting.put(turn.sale(), turn);
      startNext();
    }
  }

  private void startNext() {
    if (running < AT_ONCE && !waiting.isEmpty()) {
      Turn turn = waiting.values().iterator().next();
      waiting.remove(turn.sale());
      occupied.add(turn.sale());
      running++;
      troubles
          .watch("copy sale " + turn.sale(), turn.take())
          // Not at once: a queue of turns that all fail at once would overflow the stack.
          .onComplete(more -> vertx.runOnContext(later -> end(turn, more)));
    }
  }

  private void end(Turn turn, AsyncResult<Boolean> more) {
    running--;
    if (more.failed()) {
      vertx.setTimer(REST_MILLIS, id -> occupied.remove(turn.sale()));
    } else {
      occupied.remove(turn.sale());
      if (more.result()) {
        waiting.put(turn.sale(), turn);
      }
    }
    startNext();
  }
}
