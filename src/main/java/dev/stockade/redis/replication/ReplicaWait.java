package dev.stockade.redis.replication;

import dev.stockade.fault.Deadline;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.connection.ErrorReply;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Learns whether what a connection has written is on the replicas that --wait-replicas asks for.
 */
public final class ReplicaWait {
  private static final Logger log = LoggerFactory.getLogger(ReplicaWait.class);
  private static final long POLL_MILLIS = 2;

  private final Vertx vertx;
  private final Metrics metrics;
  private final WaitReplicas wanted;
  private final long waitMillis;
  private final ReplicaTracker tracker;
  private boolean failing;
  private long awaitedOffset;

  public ReplicaWait(
      Vertx vertx, Metrics metrics, WaitReplicas wanted, long waitMillis, ReplicaTracker tracker) {
    this.vertx = vertx;
    this.metrics = metrics;
    this.wanted = wanted;
    this.waitMillis = waitMillis;
    this.tracker = tracker;
  }

  /** Whether writes may skip the wait, because the master has had no replica lately. */
  boolean needsNone() {
    return tracker.needsNone();
  }

  /** Checks that there is still none, after everything sent so far. False when in doubt. */
  Future<Boolean> confirmNoneNeeded() {
    return tracker.askMasterIfDue().map(asked -> needsNone()).otherwise(false);
  }

  /** Waits for everything sent so far. The answer is false, never a failure, when in doubt. */
  public Future<Boolean> confirm() {
    Deadline deadline = Deadline.in(Duration.ofMillis(waitMillis));
    Future<Boolean> confirmed =
        wanted.isDiscovered()
            ? confirmAll(deadline)
            : waitFor(wanted.count()).map(count -> count >= wanted.count());
    return confirmed
        // A round can outlast a failover, and a replica that stayed behind would still confirm it.
        .map(success -> success && tracker.isStillMaster())
        .onFailure(this::hangUpIfDenied)
        .otherwise(false)
        .onSuccess(success -> report(success, deadline));
  }

  /** The replicas are not to blame. The check of the next connection says what is missing. */
  private void hangUpIfDenied(Throwable cause) {
    if (cause instanceof ErrorReply error && List.of("NOPERM", "ERR").contains(error.kind())) {
      tracker.connection().close(error.line());
    }
  }

  private Future<Boolean> confirmAll(Deadline deadline) {
    Future<Position> written =
        tracker.masterPosition().onSuccess(position -> awaitedOffset = position.offset());
    Future<Integer> acknowledged = waitFor(countNeeded());
    return Future.all(written, acknowledged, tracker.askMaster())
        .compose(
            all ->
                tracker.replicaList().canCount() && acknowledged.result() >= countNeeded()
                    ? Future.succeededFuture(true)
                    : Future.future(result -> confirmEach(written.result(), deadline, result)));
  }

  private int countNeeded() {
    return Math.max(tracker.replicaList().healthyCount(), tracker.fewestNeeded());
  }

  /**
   * Polls until each has the write. A chain of futures would overflow the stack as it completed.
   */
  private void confirmEach(Position write, Deadline deadline, Promise<Boolean> result) {
    tracker
        .askUnlisted(write)
        // A silent replica may be excused meanwhile, and a slow answer still counts next time.
        .timeout(POLL_MILLIS, TimeUnit.MILLISECONDS)
        .otherwiseEmpty()
        .map(asked -> tracker.allHave(write))
        .onFailure(result::fail)
        .onSuccess(
            confirmed -> {
              if (confirmed || deadline.remainingMillis() <= 0) {
                result.complete(confirmed);
              } else {
                vertx
                    .timer(POLL_MILLIS)
                    .compose(due -> tracker.askMaster())
                    .onComplete(listed -> confirmEach(write, deadline, result), result::fail);
              }
            });
  }

  private Future<Integer> waitFor(int count) {
    return tracker
        .connection()
        .send(Request.cmd(Command.WAIT).arg(count).arg(waitMillis))
        .map(Response::toInteger);
  }

  private void report(boolean success, Deadline deadline) {
    metrics.waitedForReplicas(System.nanoTime() - deadline.start());
    if (success && failing) {
      log.info("The replicas of Redis {} have caught up", tracker.master());
    } else if (!success && !failing && tracker.connection().isOpen()) {
      log.warn(
          "Writes to Redis {} do not reach enough replicas, so its sales wait. {}",
          tracker.master(),
          advice());
    }
    failing = !success;
  }

  private String advice() {
    List<String> culprits = tracker.holdingUp(awaitedOffset);
    String who =
        culprits.isEmpty() ? "" : "Replica " + String.join(", and replica ", culprits) + ". ";
    if (!wanted.isDiscovered()) {
      return "Bring its replicas back, or lower --wait-replicas";
    }
    if (!tracker.isBehindPlainUrl()) {
      return who + "Bring its replicas back";
    }
    return who
        + "Bring it back, or pass --wait-replicas N with the number that are left. A missing replica is waited for until it has been gone for "
        + RecentReplicas.MEMORY.toSeconds()
        + " s";
  }
}
