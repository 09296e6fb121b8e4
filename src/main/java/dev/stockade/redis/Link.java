package dev.stockade.redis;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.Info;
import dev.stockade.redis.fitness.Census;
import dev.stockade.redis.fitness.Notices;
import dev.stockade.redis.fitness.ServerCheck;
import dev.stockade.redis.replication.Followers;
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

  private final Address address;
  private final Connection durable;
  private final Connection plain;
  private final Census census;
  private final WaitReplicas wanted;
  private final Followers followers;
  private final @Nullable ReplicatedWrites replicated;
  private Future<?> counting = Future.succeededFuture();
  private Future<?> beating = Future.succeededFuture();
  private long clockOffsetMillis;

  private Link(
      RedisContext context, Address address, Census census, Connection durable, Connection plain) {
    this.address = address;
    this.census = census;
    this.durable = durable;
    this.plain = plain;
    wanted = context.settings().waitReplicas();
    followers = context.followers(address, durable);
    replicated =
        wanted.equals(WaitReplicas.NONE)
            ? null
            : new ReplicatedWrites(durable, context.replicaWait(followers));
    long heartbeat = context.vertx().setPeriodic(HEARTBEAT_MILLIS, id -> beat());
    durable.closed().onSuccess(this::close);
    plain
        .closed()
        .onSuccess(this::close)
        .onSuccess(reason -> context.vertx().cancelTimer(heartbeat));
  }

  /** Connects, and fails unless the server is a master that is fit to use. */
  static Future<Link> open(RedisContext context, Address address, Census census) {
    return context
        .connect(address)
        .compose(
            plain ->
                context
                    .settings()
                    .serverCheck()
                    .run(plain)
                    .compose(report -> admit(address, report, census))
                    .compose(fit -> context.connect(address))
                    .map(durable -> new Link(context, address, census, durable, plain))
                    .compose(link -> Future.all(link.readClock(), link.listReplicas()).map(link))
                    .onFailure(cause -> plain.close(Connection.describe(cause))));
  }

  private static Future<Void> admit(Address address, ServerCheck.Report report, Census census) {
    if (report.objection().isPresent()) {
      return Future.failedFuture(report.objection().get().toString());
    }
    report.findings().forEach(risk -> Notices.warnOfRisk(address, risk));
    census.connected(address, report.info());
    return Future.succeededFuture();
  }

  /** Finds a dead connection before a buyer does, and keeps idle ones from being dropped. */
  private void beat() {
    if (!beating.isComplete()) {
      return;
    }
    beating = readClock();
    countKeys();
    durable.pingIfIdle();
    if (wanted.equals(WaitReplicas.ALL)) {
      followers.callRoll();
    }
  }

  // Otherwise the first WAIT would ask for none, and replicas report unasked only once a second.
  private Future<?> listReplicas() {
    return wanted.equals(WaitReplicas.ALL) ? followers.askMaster() : Future.succeededFuture();
  }

  private void countKeys() {
    if (counting.isComplete()) {
      counting = Info.ask(plain, "keyspace").onSuccess(census::count);
    }
  }

  /** The first keys are counted at once, so that even their loss is noticed. */
  void wrote() {
    if (census.isEmpty()) {
      countKeys();
    }
  }

  Address address() {
    return address;
  }

  void submit(Delivery delivery) {
    if (delivery.isDurable() && replicated != null) {
      replicated.submit(delivery.asWrite(this, durable));
    } else {
      Connection connection = delivery.isDurable() ? durable : plain;
      delivery
          .sendOn(this, connection, false)
          .onComplete(
              reply -> delivery.answered(this, reply), cause -> delivery.failed(this, cause));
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
