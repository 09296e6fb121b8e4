package dev.stockade.redis;

import dev.stockade.fault.Deadline;
import dev.stockade.metrics.Metrics;
import dev.stockade.redis.connection.Address;
import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.Info;
import dev.stockade.redis.fitness.CommandTrial;
import dev.stockade.redis.fitness.Finding;
import dev.stockade.redis.replication.OnlineReplica;
import dev.stockade.redis.replication.ReplicaWait;
import dev.stockade.redis.replication.WaitReplicas;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Examines a deployment as the service would use it: it finds the masters, checks each, writes to
 * it and waits for its replicas. It leaves no key behind. Use it on one event loop.
 */
public final class RedisDoctor {
  private static final long REFRESH_MILLIS = 150;
  private static final int LEAST_REFRESHES = 5;
  private static final int MOST_TAGS = 1_000_000;
  private static final String HOW_TO_CONNECT =
      "check the scheme and address in --redis, the network, the credentials and the TLS settings";

  private final RedisContext context;
  private final String keyPrefix;

  private RedisDoctor(RedisContext context, String keyPrefix) {
    this.context = context;
    this.keyPrefix = keyPrefix;
  }

  /** Never fails: whatever goes wrong is a finding. */
  public static Future<List<Finding>> examine(
      Vertx vertx, RedisSettings settings, String keyPrefix, Metrics metrics) {
    RedisContext context = RedisContext.of(vertx, settings, metrics);
    RedisDoctor doctor = new RedisDoctor(context, keyPrefix);
    long refresher = vertx.setPeriodic(1, REFRESH_MILLIS, id -> context.topology().refresh());
    Duration patience = Duration.ofMillis(3 * settings.silenceMillis());
    return doctor
        .awaitMasters(Deadline.in(patience), 0)
        .compose(found -> doctor.examineMasters())
        .andThen(
            done -> {
              vertx.cancelTimer(refresher);
              context.topology().close();
            });
  }

  // The first report is not enough: it takes a few rounds to find and hear the other Sentinels or
  // nodes.
  private Future<Void> awaitMasters(Deadline deadline, int refreshes) {
    boolean heardAll =
        refreshes >= LEAST_REFRESHES || context.settings().url().kind() == RedisUrl.Kind.STANDALONE;
    boolean found = !context.topology().masters().isEmpty();
    if ((found && heardAll) || deadline.remainingMillis() <= 0) {
      return Future.succeededFuture();
    }
    return context
        .vertx()
        .timer(REFRESH_MILLIS)
        .compose(due -> awaitMasters(deadline, found ? refreshes + 1 : 0));
  }

  private Future<List<Finding>> examineMasters() {
    List<Finding> findings = new ArrayList<>();
    context
        .topology()
        .complaints()
        .forEach(complaint -> findings.add(Finding.warning(complaint, HOW_TO_CONNECT)));
    if (context.topology().masters().isEmpty()) {
      findings.add(
          Finding.failure(
              "Nobody at " + context.settings().url() + " names a master", HOW_TO_CONNECT));
    } else if (context.topology().ownerlessSlots() > 0) {
      findings.add(
          Finding.failure(
              context.topology().ownerlessSlots()
                  + " of the cluster's slots have no master, so their sales would get 503",
              "assign them, as with redis-cli --cluster fix"));
    }
    List<Future<List<Finding>>> reports =
        context.topology().masters().stream()
            .sorted(Comparator.comparing(Address::toString))
            .map(this::examineMaster)
            .toList();
    return Future.all(reports)
        .map(all -> concat(findings, reports.stream().flatMap(r -> r.result().stream()).toList()));
  }

  private Future<List<Finding>> examineMaster(Address master) {
    return context
        .connect(master)
        .compose(
            connection ->
                check(master, connection).andThen(done -> connection.close("it was examined")))
        .otherwise(
            cause ->
                List.of(
                    Finding.failure(
                        "it is unavailable (" + Connection.describe(cause) + ")", HOW_TO_CONNECT)))
        .map(findings -> findings.stream().map(each -> each.about("Redis " + master)).toList());
  }

  private Future<List<Finding>> check(Address master, Connection connection) {
    return context
        .serverCheck(master)
        .run(connection)
        .compose(
            report ->
                report.objection().isPresent()
                    ? Future.succeededFuture(report.findings())
                    : tryWriting(master, connection, report.info())
                        .map(trial -> concat(report.findings(), trial)));
  }

  private Future<List<Finding>> tryWriting(Address master, Connection connection, Info info) {
    return CommandTrial.run(connection, keyOn(master))
        .compose(
            refusals -> {
              if (refusals.stream().anyMatch(Finding::isFailure)) {
                return Future.succeededFuture(refusals);
              }
              List<Finding> fit =
                  concat(
                      refusals,
                      List.of(Finding.ok("it runs what Stockade needs, and takes writes")));
              WaitReplicas wanted = context.settings().waitReplicas();
              if (wanted.equals(WaitReplicas.NONE)
                  || (wanted.equals(WaitReplicas.AUTO) && OnlineReplica.listedIn(info).isEmpty())) {
                return Future.succeededFuture(fit);
              }
              ReplicaWait replicas =
                  context.replicaWait(context.replicaTracker(master, connection));
              return awaitReplicas(replicas, Deadline.in(context.settings().requestTimeout()))
                  .map(confirmed -> concat(fit, List.of(replication(confirmed, info))));
            });
  }

  private Future<Boolean> awaitReplicas(ReplicaWait replicas, Deadline deadline) {
    return replicas
        .confirm()
        .compose(
            confirmed ->
                confirmed || deadline.remainingMillis() <= 0
                    ? Future.succeededFuture(confirmed)
                    : context
                        .vertx()
                        .timer(REFRESH_MILLIS)
                        .compose(due -> awaitReplicas(replicas, deadline)));
  }

  private static Finding replication(boolean confirmed, Info info) {
    if (!confirmed) {
      return Finding.failure(
          "its writes do not reach enough replicas",
          "bring its replicas back, or lower --wait-replicas");
    }
    return info.field("connected_slaves").equals("0")
        ? Finding.warning("has no replica to wait for, or to take its place", "give it two")
        : Finding.ok("its writes reach the replicas that --wait-replicas asks for");
  }

  /** A key under the prefix that lives on this master. No sale has a colon in its id. */
  private String keyOn(Address master) {
    return IntStream.range(0, MOST_TAGS)
        .mapToObj(tag -> keyPrefix + ":{doctor:" + tag + "}")
        .filter(key -> master.equals(context.topology().masterOf(key)))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("it is no longer a master"));
  }

  private static List<Finding> concat(List<Finding> first, List<Finding> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
