package dev.stockade.follow;

import io.vertx.core.AsyncResult;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Runs a few sales' tasks at a time, so that memory is bounded and no backlog starves. */
public final class ReadScheduler {
  public static final int AT_ONCE = 4;

  private static final long REST_MILLIS = 1_000;

  private final Vertx vertx;
  private final String verb;
  private final RetryLog retryLog = new RetryLog();
  private final Map<String, ReadTask> waiting = new LinkedHashMap<>();
  // In a task, or resting after a failure.
  private final Set<String> occupied = new HashSet<>();
  private int running;
  private boolean stopped;

  /** The verb is for the log: "Cannot … sale drop". */
  public ReadScheduler(Vertx vertx, String verb) {
    this.vertx = vertx;
    this.verb = verb;
  }

  /** It is ignored while the sale is occupied, since the next round asks again. */
  public void request(ReadTask task) {
    if (!occupied.contains(task.sale())) {
      waiting.put(task.sale(), task);
      startNext();
    }
  }

  public void stop() {
    stopped = true;
    retryLog.stop();
  }

  private void startNext() {
    if (!stopped && running < AT_ONCE && !waiting.isEmpty()) {
      ReadTask task = waiting.values().iterator().next();
      waiting.remove(task.sale());
      occupied.add(task.sale());
      running++;
      retryLog
          .watch(verb + " sale " + task.sale(), Future.succeededFuture(task).compose(ReadTask::run))
          // Not at once: a queue of tasks that all fail at once would overflow the stack.
          .onComplete(more -> vertx.runOnContext(later -> end(task, more)));
    }
  }

  private void end(ReadTask task, AsyncResult<Boolean> more) {
    running--;
    if (more.failed()) {
      vertx.setTimer(REST_MILLIS, id -> occupied.remove(task.sale()));
    } else {
      occupied.remove(task.sale());
      if (more.result()) {
        waiting.put(task.sale(), task);
      }
    }
    startNext();
  }
}
