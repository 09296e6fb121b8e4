package dev.stockade.redis;

import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.Info;
import dev.stockade.redis.fitness.DataLossDetector;
import dev.stockade.redis.fitness.DurabilityRequirement;
import dev.stockade.redis.fitness.ServerCheck;
import dev.stockade.redis.fitness.ServerWarnings;
import dev.stockade.redis.replication.ReplicaTracker;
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
final class MasterLink {
  private static final long HEARTBEAT_MILLIS = 1_000;

  private final RedisContext context;
  private final Address address;
  private final Connection durable;
  private final Connection plain;
  private final DataLossDetector lossDetector;
  private final WaitReplicas wanted;
  private final ReplicaTracker tracker;
  private final @Nullable ReplicatedWrites replicated;
  private Future<?> counting = Future.succeededFuture();
  private Future<?> beating = Future.succeededFuture();
  private long clockOffsetMillis;
  private ServerCheck.Report report;

  private MasterLink(
      RedisContext context,
      Address address,
      DataLossDetector lossDetector,
      Connection durable,
      Connection plain,
      ServerCheck.Report report) {
    this.context = context;
    this.report = report;
    this.address = address;
    this.lossDetector = lossDetector;
    this.durable = durable;
    this.plain = plain;
    wanted = context.settings().waitReplicas();
    tracker = context.replicaTracker(address, durable);
    replicated =
        wanted.equals(WaitReplicas.NONE)
            ? null
            : new ReplicatedWrites(durable, context.replicaWait(tracker));
    long heartbeat = context.vertx().setPeriodic(HEARTBEAT_MILLIS, id -> beat());
    durable.closed().onSuccess(this::close);
    plain
        .closed()
        .onSuccess(this::close)
        .onSuccess(reason -> context.vertx().cancelTimer(heartbeat));
  }

  /** Connects, and fails unless the server is a master that is fit to use. */
  static Future<MasterLink> open(
      RedisContext context, Address address, DataLossDetector lossDetector) {
    return context
        .connect(address)
        .compose(
            plain ->
                context
                    .serverCheck(address)
                    .run(plain)
                    .compose(report -> admit(address, report))
                    .onSuccess(report -> lossDetector.connected(address, report.info()))
                    .compose(
                        report ->
                            context
                                .connect(address)
                                .map(
                                    durable ->
                                        new MasterLink(
                                            context,
                                            address,
                                            lossDetector,
                                            durable,
                                            plain,
                                            report)))
                    .compose(link -> Future.all(link.readClock(), link.listReplicas()).map(link))
                    .onFailure(cause -> plain.close(Connection.describe(cause))));
  }

  private static Future<ServerCheck.Report> admit(Address address, ServerCheck.Report report) {
    if (report.objection().isPresent()) {
      return Future.failedFuture(report.objection().get().toString());
    }
    report.findings().forEach(risk -> ServerWarnings.warnOfRisk(address, risk));
    return Future.succeededFuture(report);
  }

  /** Finds a dead connection before a buyer does, and keeps idle ones from being dropped. */
  private void beat() {
    if (!beating.isComplete()) {
      return;
    }
    beating = Future.join(readClock(), checkAgain());
    durable.pingIfIdle();
    if (wanted.isDiscovered()) {
      tracker.refresh();
    }
  }

  /** A server that was fit can stop being so: someone changes a setting, or its replica leaves. */
  private Future<?> checkAgain() {
    return context
        .serverCheck(address)
        .rerun(plain, report)
        .onSuccess(
            latest -> {
              report = latest;
              lossDetector.count(latest.info());
              admit(address, latest).onFailure(objection -> close(Connection.describe(objection)));
            });
  }

  // Otherwise the first WAIT would ask for none, and replicas report unasked only once a second.
  private Future<?> listReplicas() {
    return wanted.isDiscovered() ? tracker.askMaster() : Future.succeededFuture();
  }

  /** The first keys are counted at once, so that even their loss is noticed. */
  void wrote() {
    if (lossDetector.isEmpty() && counting.isComplete()) {
      counting = Info.ask(plain, "keyspace").onSuccess(lossDetector::count);
    }
  }

  Address address() {
    return address;
  }

  void submit(RetryingCall call) {
    if (context.settings().durability() == DurabilityRequirement.EXPIRING_KEYS
        && report.evictsExpiringKeys()) {
      call.notSent(
          "Redis could evict a held lock. Set its maxmemory-policy to noeviction, or pass --allow-volatile-redis.");
    } else if (call.isDurable() && replicated != null) {
      replicated.submit(call.asWrite(this, durable));
    } else {
      Connection connection = call.isDurable() ? durable : plain;
      call.sendOn(this, connection, false)
          .onComplete(reply -> call.answered(this, reply), cause -> call.failed(this, cause));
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
