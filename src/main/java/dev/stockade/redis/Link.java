package dev.stockade.redis;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.replication.ReplicatedWrites;
import dev.stockade.redis.replication.WaitReplicas;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import org.jspecify.annotations.Nullable;

/**
 * The connections to one master, which live and die together. WAIT blocks its connection, so
 * durable calls have one of their own and cannot hold up the rest.
 */
final class Link {
  private static final long HEARTBEAT_MILLIS = 1_000;

  private final Connection durable;
  private final Connection plain;
  private final @Nullable ReplicatedWrites replicated;
  private long clockOffsetMillis;

  private Link(RedisContext context, Address address, Connection durable, Connection plain) {
    this.durable = durable;
    this.plain = plain;
    boolean waits = !context.settings().waitReplicas().equals(WaitReplicas.NONE);
    replicated =
        waits ? new ReplicatedWrites(durable, context.replicaWait(address, durable)) : null;
    long heartbeat = context.vertx().setPeriodic(HEARTBEAT_MILLIS, id -> readClock());
    durable.closed().onSuccess(this::close);
    plain
        .closed()
        .onSuccess(this::close)
        .onSuccess(reason -> context.vertx().cancelTimer(heartbeat));
  }

  /** Connects, and fails unless the server is a master that is fit to use. */
  static Future<Link> open(RedisContext context, Address address) {
    return context
        .connect(address)
        .compose(
            plain ->
                check(context.settings(), address, plain)
                    .compose(fit -> context.connect(address))
                    .map(durable -> new Link(context, address, durable, plain))
                    .compose(link -> link.readClock().map(link))
                    .onFailure(cause -> plain.close(Connection.describe(cause))));
  }

  private static Future<Void> check(
      RedisSettings settings, Address address, Connection connection) {
    return connection
        .send(Request.cmd(Command.INFO))
        .compose(
            info -> {
              ServerCheck check = new ServerCheck(info.toString());
              String objection = check.objection(settings.url());
              if (objection != null) {
                return Future.failedFuture(objection);
              }
              check.warnOfRisks(address, settings.waitReplicas());
              return Future.succeededFuture();
            });
  }

  void submit(Delivery delivery) {
    if (delivery.isDurable() && replicated != null) {
      replicated.submit(delivery.asWrite(this, durable));
    } else {
      Connection connection = delivery.isDurable() ? durable : plain;
      delivery
          .sendOn(this, connection, false)
          .onComplete(delivery::answered, cause -> delivery.failed(this, cause));
    }
  }

  /**
   * The master's time in epoch milliseconds. It errs on the early side, so leases err on the short.
   */
  long now() {
    return localMillis() + clockOffsetMillis;
  }

  void clockRead(long epochMillis) {
    clockOffsetMillis = epochMillis - localMillis() - 1;
  }

  private Future<?> readClock() {
    return plain
        .send(Request.cmd(Command.TIME))
        .onSuccess(time -> clockRead(time.get(0).toLong() * 1_000 + time.get(1).toLong() / 1_000));
  }

  private static long localMillis() {
    return Math.floorDiv(System.nanoTime(), 1_000_000);
  }

  Future<String> closed() {
    return plain.closed();
  }

  void close(String reason) {
    plain.close(reason);
    durable.close(reason);
  }
}
