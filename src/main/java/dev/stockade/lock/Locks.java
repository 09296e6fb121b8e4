package dev.stockade.lock;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.stockade.fault.Deadline;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.RedisClient;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The locks of one instance. They live on one event loop, which is what keeps waiters in order.
 * Call them from any other: each answer comes back on the caller's.
 */
public final class Locks {
  private static final long UNDO_PATIENCE_MILLIS = 1_000;

  private final Context home;
  private final List<RedisClient> clients;
  private final List<LockServer> servers;
  private final LockStore store;
  private final Acquisitions acquisitions;

  private Locks(Context home, LockSettings settings, Metrics metrics) {
    Vertx vertx = home.owner();
    this.home = home;
    clients =
        settings.redis().stream()
            .map(redis -> new RedisClient(vertx, redis.forLocks(), metrics))
            .toList();
    servers =
        clients.stream()
            .map(client -> new LockServer(vertx, client, new LockKeys(settings.keyPrefix())))
            .toList();
    store =
        servers.size() == 1
            ? new SingleStore(servers.get(0))
            : new Redlock(servers, settings.redis().get(0).requestTimeout());
    acquisitions = new Acquisitions(vertx, store, servers, settings.mostWaiters());
    metrics.gauge("stockade.lock.waiters", "Requests waiting for a lock", acquisitions::waiters);
  }

  public static Future<Locks> deploy(Vertx vertx, LockSettings settings, Metrics metrics) {
    Promise<Locks> locks = Promise.promise();
    return vertx
        .deployVerticle(
            home -> Future.succeededFuture(new Locks(home, settings, metrics)).onComplete(locks))
        .compose(deployed -> locks.future());
  }

  /** Completes when Redis has first answered. A quorum that is down must not stop sales, though. */
  public Future<Void> firstContact() {
    return clients.size() == 1 ? clients.get(0).firstContact() : Future.succeededFuture();
  }

  /**
   * Empty if the lock is still held after the wait.
   *
   * @param callerGone completes if the answer cannot be delivered, so that a grant is given back
   */
  public Future<Optional<Grant>> acquire(
      Claim claim, long waitMillis, Deadline deadline, Future<?> callerGone) {
    return atHome(() -> acquisitions.acquire(claim, waitMillis, deadline, on(home, callerGone)));
  }

  /** Empty if the token does not hold the lock. */
  public Future<Optional<Grant>> renew(Claim claim, Deadline deadline) {
    return atHome(() -> store.renew(claim, deadline));
  }

  /** Whether the token held the lock. */
  public Future<Boolean> release(String name, String token, Deadline deadline) {
    return atHome(() -> acquisitions.release(name, token, deadline));
  }

  /** Empty if nobody holds the lock. */
  public Future<Optional<Grant>> inspect(String name, Deadline deadline) {
    return atHome(() -> store.inspect(name, deadline));
  }

  /** Answers all waiters, now and from now on, that this instance is unavailable. */
  public void stopWaiting() {
    home.runOnContext(now -> acquisitions.close());
  }

  /** Gives back the grants that nobody received, if Redis answers soon, and disconnects. */
  public Future<?> close() {
    return atHome(
        () ->
            Future.join(servers.stream().map(LockServer::undone).toList())
                .timeout(UNDO_PATIENCE_MILLIS, MILLISECONDS)
                .otherwiseEmpty()
                .onComplete(done -> clients.forEach(RedisClient::close)));
  }

  private <T> Future<T> atHome(Supplier<Future<T>> work) {
    Promise<Void> arrived = Promise.promise();
    Future<T> result = arrived.future().compose(there -> work.get());
    home.runOnContext(there -> arrived.complete());
    Context caller = Vertx.currentContext();
    return caller == null ? result : on(caller, result);
  }

  private static <T> Future<T> on(Context context, Future<T> future) {
    Promise<T> moved = Promise.promise();
    future.onComplete(result -> context.runOnContext(there -> moved.handle(result)));
    return moved.future();
  }
}
