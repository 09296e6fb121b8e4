package dev.stockade.lock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.fault.Deadline;
import dev.stockade.fault.OutcomeUnknownException;
import dev.stockade.redis.Call;
import dev.stockade.redis.RedisClient;
import dev.stockade.redis.Script;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** The lock scripts on one Redis deployment. Each answers with the holder, if there is one. */
final class LockServer {
  private static final Script ACQUIRE = Script.load("lock/acquire");
  private static final Script AGREE = Script.load("lock/agree");
  private static final Script RENEW = Script.load("lock/renew");
  private static final Script RELEASE = Script.load("lock/release");
  private static final Script INSPECT = Script.load("lock/inspect");
  private static final long UNDO_RETRY_MILLIS = 500;

  private final Vertx vertx;
  private final RedisClient redis;
  private final LockKeys keys;
  private final Set<Future<?>> undoing = new HashSet<>();

  LockServer(Vertx vertx, RedisClient redis, LockKeys keys) {
    this.vertx = vertx;
    this.redis = redis;
    this.keys = keys;
  }

  Future<Optional<Holder>> acquire(
      Claim claim, String attempt, LockStore.Mode mode, Deadline deadline) {
    return ask(claim, attempt, mode, true, deadline);
  }

  /** As {@link #acquire}, but it is no grant before {@link #agree}. */
  Future<Optional<Holder>> vote(
      Claim claim, String attempt, LockStore.Mode mode, Deadline deadline) {
    return ask(claim, attempt, mode, false, deadline);
  }

  /** Makes this server's vote a grant with the quorum's fence, if the vote still stands. */
  Future<Optional<Holder>> agree(
      Claim claim, String attempt, Optional<Holder> vote, long fence, Deadline deadline) {
    long voted = vote.map(Holder::fence).orElse(0L);
    Consumer<Request> arguments =
        request -> request.arg(claim.token()).arg(fence).arg(attempt).arg(voted);
    return run(withCounter(AGREE, claim.name(), arguments), deadline);
  }

  Future<Optional<Holder>> renew(Claim claim, Deadline deadline) {
    return run(
        call(RENEW, claim.name(), request -> request.arg(claim.token()).arg(claim.ttlMillis())),
        deadline);
  }

  Future<Optional<Holder>> inspect(String name, Deadline deadline) {
    return run(call(INSPECT, name, request -> {}), deadline);
  }

  /** Answers with the holder before the release. */
  Future<Optional<Holder>> release(String name, String token, boolean announce, Deadline deadline) {
    return redis
        .durablyNotingRepeats(releaseCall(name, token, "", announce), deadline)
        .map(
            answer -> {
              Optional<Holder> before = holder(answer.reply());
              if (answer.repeated() && !Holder.has(before, token)) {
                throw new OutcomeUnknownException(
                    "The token does not hold the lock now, but Redis's answer on whether it did was lost.");
              }
              return before;
            });
  }

  /**
   * Gives back what an acquire took or may have taken, once it has ended. Nobody else would: its
   * caller is gone, or was told that it failed.
   */
  void undo(Claim claim, String attempt, Future<Optional<Holder>> acquired, boolean wakeWaiters) {
    Call call = releaseCall(claim.name(), claim.token(), attempt, wakeWaiters);
    Future<?> undone =
        acquired
            .map(holder -> Holder.has(holder, claim.token()))
            .otherwise(cause -> cause instanceof OutcomeUnknownException)
            .compose(
                taken ->
                    taken
                        ? insist(call, Deadline.in(Duration.ofMillis(claim.ttlMillis())))
                        : Future.succeededFuture());
    undoing.add(undone);
    undone.onComplete(done -> undoing.remove(undone));
  }

  /** Completes when what is being given back now has been. */
  Future<?> undone() {
    return Future.join(List.copyOf(undoing));
  }

  /** Tells of each released name, and with {@code onGap} that some may have been missed. */
  void watchReleases(Consumer<String> onRelease, Runnable onGap) {
    redis.subscribe(keys.releases(), onRelease, onGap);
  }

  boolean isConnected() {
    return redis.mastersUnavailable() == 0;
  }

  private Future<Optional<Holder>> ask(
      Claim claim, String attempt, LockStore.Mode mode, boolean alone, Deadline deadline) {
    int mayTake = mode == LockStore.Mode.TAKE ? 1 : 0;
    Consumer<Request> arguments =
        request ->
            request
                .arg(claim.token())
                .arg(claim.ttlMillis())
                .arg(attempt)
                .arg(mayTake)
                .arg(alone ? 1 : 0);
    return run(withCounter(ACQUIRE, claim.name(), arguments), deadline);
  }

  // Sent plainly, so that it gets through while lagging replicas hold up durable calls.
  private Future<Void> insist(Call call, Deadline expiry) {
    return redis
        .immediately(call, redis.newDeadline())
        .<Void>mapEmpty()
        .recover(
            cause ->
                expiry.remainingMillis() <= 0
                    ? Future.succeededFuture()
                    : vertx.timer(UNDO_RETRY_MILLIS).compose(due -> insist(call, expiry)));
  }

  private Call.OfScript releaseCall(
      String name, String token, String attempt, boolean wakeWaiters) {
    String channel = wakeWaiters ? keys.releases() : "";
    return call(RELEASE, name, request -> request.arg(token).arg(attempt).arg(channel).arg(name));
  }

  private Call.OfScript call(Script script, String name, Consumer<Request> arguments) {
    return new Call.OfScript(script, List.of(keys.lock(name)), arguments);
  }

  private Call.OfScript withCounter(Script script, String name, Consumer<Request> arguments) {
    return new Call.OfScript(script, List.of(keys.lock(name), keys.fenceCounter(name)), arguments);
  }

  private Future<Optional<Holder>> run(Call.OfScript call, Deadline deadline) {
    return redis.durably(call, deadline).map(LockServer::holder);
  }

  private static Optional<Holder> holder(Response reply) {
    if (reply.size() == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Holder(
            reply.get(0).toString(UTF_8),
            reply.get(1).toLong(),
            reply.get(2).toLong(),
            reply.get(3).toInteger() == 1));
  }
}
