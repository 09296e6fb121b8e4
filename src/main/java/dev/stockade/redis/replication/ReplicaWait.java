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
  private final Followers followers;
  private boolean failing;

  public ReplicaWait(
      Vertx vertx, Metrics metrics, WaitReplicas wanted, long waitMillis, Followers followers) {
    this.vertx = vertx;
    this.metrics = metrics;
    this.wanted = wanted;
    this.waitMillis = waitMillis;
    this.followers = followers;
  }

  /** Waits for everything sent so far. The answer is false, never a failure, when in doubt. */
  public Future<Boolean> confirm() {
    Deadline deadline = Deadline.in(Duration.ofMillis(waitMillis));
    Future<Boolean> confirmed =
        wanted.equals(WaitReplicas.ALL)
            ? confirmAll(deadline)
            : waitFor(wanted.count()).map(count -> count >= wanted.count());
    return confirmed
        // A round can outlast a failover, and a replica that stayed behind would still confirm it.
        .map(success -> success && followers.isStillMaster())
        .onFailure(this::hangUpIfDenied)
        .otherwise(false)
        .onSuccess(success -> report(success, deadline));
  }

  /** The replicas are not to blame. The check of the next connection says what is missing. */
  private void hangUpIfDenied(Throwable cause) {
    if (cause instanceof ErrorReply error && error.kind().equals("NOPERM")) {
      followers.connection().close(error.line());
    }
  }

  private Future<Boolean> confirmAll(Deadline deadline) {
    Future<Position> written = followers.masterPosition();
    Future<Integer> acknowledged = waitFor(countNeeded());
    return Future.all(written, acknowledged, followers.askMaster())
        .compose(
            all ->
                followers.roster().canCount() && acknowledged.result() >= countNeeded()
                    ? Future.succeededFuture(true)
                    : Future.future(result -> confirmEach(written.result(), deadline, result)));
  }

  private int countNeeded() {
    return Math.max(followers.roster().healthyCount(), followers.fewestNeeded());
  }

  /** With one promise: a future for each look would overflow the stack when they all complete. */
  private void confirmEach(Position write, Deadline deadline, Promise<Boolean> result) {
    followers
        .askUnlisted(write)
        // A silent replica may be excused meanwhile, and a slow answer still counts next time.
        .timeout(POLL_MILLIS, TimeUnit.MILLISECONDS)
        .otherwiseEmpty()
        .map(asked -> followers.allHave(write))
        .onFailure(result::fail)
        .onSuccess(
            confirmed -> {
              if (confirmed || deadline.remainingMillis() <= 0) {
                result.complete(confirmed);
              } else {
                vertx
                    .timer(POLL_MILLIS)
                    .compose(due -> followers.askMaster())
                    .onComplete(listed -> confirmEach(write, deadline, result), result::fail);
              }
            });
  }

  private Future<Integer> waitFor(int count) {
    return followers
        .connection()
        .send(Request.cmd(Command.WAIT).arg(count).arg(waitMillis))
        .map(Response::toInteger);
  }

  private void report(boolean success, Deadline deadline) {
    metrics.waitedForReplicas(System.nanoTime() - deadline.start());
    if (success && failing) {
      log.info("The replicas of Redis {} have caught up", followers.master());
    } else if (!success && !failing && followers.connection().isOpen()) {
      log.warn(
          "Writes to Redis {} do not reach enough replicas, so its sales wait", followers.master());
    }
    failing = !success;
  }
}
