package dev.stockade.lock;

import dev.stockade.fault.Deadline;
import dev.stockade.inventory.Ids;
import io.vertx.core.Future;
import java.util.Optional;

/** Locks on the service's own Redis, as durable as its sales. */
final class SingleStore implements LockStore {
  private final LockServer server;

  SingleStore(LockServer server) {
    this.server = server;
  }

  @Override
  public Future<Attempt> acquire(Claim claim, Mode mode, Deadline deadline) {
    String attempt = Ids.random();
    Future<Optional<Holder>> acquired = server.acquire(claim, attempt, mode, deadline);
    Runnable undo = () -> server.undo(claim, attempt, acquired, true);
    return acquired
        .<Attempt>map(
            holder -> {
              if (!Holder.has(holder, claim.token())) {
                return new Attempt.Held(
                    holder.map(Holder::token).orElse(""), holder.map(Holder::ttlMillis).orElse(0L));
              }
              return new Attempt.Granted(
                  grant(holder.orElseThrow(), deadline).requireValid(), undo);
            })
        .onFailure(cause -> undo.run());
  }

  @Override
  public Future<Optional<Grant>> renew(Claim claim, Deadline deadline) {
    return server
        .renew(claim, deadline)
        .map(
            holder ->
                holder
                    .filter(its -> its.token().equals(claim.token()))
                    .map(its -> grant(its, deadline)));
  }

  @Override
  public Future<Boolean> release(String name, String token, boolean announce, Deadline deadline) {
    return server.release(name, token, announce, deadline).map(before -> Holder.has(before, token));
  }

  @Override
  public Future<Optional<Grant>> inspect(String name, Deadline deadline) {
    return server.inspect(name, deadline).map(holder -> holder.map(its -> grant(its, deadline)));
  }

  // The wait for replicas comes after the script, and uses up some of the lock's time.
  private static Grant grant(Holder holder, Deadline asked) {
    return new Grant(holder.fence(), Math.max(0, holder.ttlMillis() - asked.elapsedMillis()));
  }
}
