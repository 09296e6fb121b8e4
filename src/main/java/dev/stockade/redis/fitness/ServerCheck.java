package dev.stockade.redis.fitness;

import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.ErrorReply;
import dev.stockade.redis.connection.Info;
import dev.stockade.redis.replication.WaitReplicas;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides whether a master is fit to use: from INFO, since managed servers may block CONFIG, and by
 * trying the commands that they may lack. It writes nothing.
 *
 * @param cluster whether the URL is a cluster's
 */
public record ServerCheck(boolean cluster, WaitReplicas waitReplicas) {
  private static final String FLAGGED_SCRIPT = "#!lua flags=no-writes\nreturn redis.call('TIME')";

  /** What a server said of itself, and what is wrong with it. */
  public record Report(Info info, List<Finding> findings) {
    public Optional<Finding> objection() {
      return findings.stream().filter(Finding::isFailure).findFirst();
    }
  }

  /** Something that Stockade needs, and a harmless way to try it. */
  private record Need(String name, Request trial, String remedy) {}

  /** Fails only if the connection does. */
  public Future<Report> run(Connection server) {
    return Info.ask(server)
        .compose(
            info -> examine(server, info),
            cause ->
                lack("INFO", "allow it, or use a server that has it", cause)
                    .map(findings -> new Report(new Info(""), findings)));
  }

  private Future<Report> examine(Connection server, Info info) {
    Optional<Finding> objection = objection(info);
    if (objection.isPresent()) {
      return Future.succeededFuture(new Report(info, List.of(objection.get())));
    }
    List<Future<List<Finding>>> trials =
        needs().stream().map(need -> tryOut(server, need)).toList();
    return Future.all(trials)
        .map(
            tried -> {
              Stream<Finding> lacks = trials.stream().flatMap(trial -> trial.result().stream());
              return new Report(info, Stream.concat(lacks, risks(info).stream()).toList());
            });
  }

  /** Why a server that says this of itself must not be used. */
  public Optional<Finding> objection(Info info) {
    String version = info.field("redis_version");
    String policy = info.field("maxmemory_policy");
    if (version.matches("[0-6]\\..*")) {
      return object("it is version " + version + ", and Stockade needs 7.0 or later", "upgrade it");
    }
    if (!info.field("sentinel_masters").isEmpty()) {
      return object("it is a Sentinel", "use redis-sentinel://host:port/name");
    }
    if (info.field("cluster_enabled").equals("1") && !cluster) {
      return object("it is part of a cluster", "use redis-cluster://");
    }
    if (policy.startsWith("allkeys")) {
      return object(
          "its maxmemory-policy " + policy + " could evict a sale", "set it to noeviction");
    }
    if (info.field("loading").equals("1")) {
      return object("it is loading its data", "wait until it has");
    }
    return info.field("role").equals("master")
        ? Optional.empty()
        : object(
            "it is not a master", "unless a failover is under way, name the master in --redis");
  }

  private static Optional<Finding> object(String text, String remedy) {
    return Optional.of(Finding.failure(text, remedy));
  }

  private List<Need> needs() {
    List<Need> needs = new ArrayList<>();
    needs.add(new Need("TIME", Request.cmd(Command.TIME), "allow it, or use a server that has it"));
    needs.add(
        new Need(
            "Lua scripts with flags",
            Request.cmd(Command.EVAL, FLAGGED_SCRIPT, 0),
            "allow EVAL and EVALSHA, or use Redis 7.0 or later, or Valkey"));
    if (!waitReplicas.equals(WaitReplicas.NONE)) {
      needs.add(
          new Need(
              "WAIT",
              Request.cmd(Command.WAIT, 0, 1),
              "allow it, or pass --wait-replicas 0 and accept that a failover can lose recent sales"));
    }
    if (waitReplicas.equals(WaitReplicas.ALL)) {
      needs.add(
          new Need(
              "ROLE",
              Request.cmd(Command.ROLE),
              "allow it, or pass --wait-replicas N with the number of its replicas, which needs only WAIT"));
    }
    return needs;
  }

  private static Future<List<Finding>> tryOut(Connection server, Need need) {
    return server
        .send(need.trial())
        .compose(
            reply -> Future.succeededFuture(List.of()),
            cause -> lack(need.name(), need.remedy(), cause));
  }

  private static Future<List<Finding>> lack(String name, String remedy, Throwable cause) {
    if (!(cause instanceof ErrorReply error)) {
      return Future.failedFuture(cause);
    }
    // Only the trial has none: a key would have to live on this master, and be open to this user.
    if (error.wantsKeys()) {
      return Future.succeededFuture(List.of());
    }
    // A server that is busy or wants a password lacks nothing.
    Finding finding =
        List.of("BUSY", "LOADING", "NOAUTH").contains(error.kind())
            ? Refusals.explain(error)
            : Finding.failure("it does not run " + name + " (" + error.line() + ")", remedy);
    return Future.succeededFuture(List.of(finding));
  }

  private List<Finding> risks(Info info) {
    List<Finding> risks = new ArrayList<>();
    if (!info.field("aof_enabled").equals("1")) {
      risks.add(
          Finding.warning(
              "has no append-only file, so a restart can lose sales", "set appendonly yes"));
    }
    if (waitReplicas.equals(WaitReplicas.NONE)
        && info.field("connected_slaves").matches("[1-9]\\d*")) {
      risks.add(
          Finding.warning(
              "has replicas but --wait-replicas is 0, so a failover can lose recent sales",
              "set it to their number"));
    }
    String policy = info.field("maxmemory_policy");
    // A sale's keys never expire, but a held lock's does.
    if (policy.startsWith("volatile") && !info.field("maxmemory").equals("0")) {
      risks.add(
          Finding.warning(
              "can evict held locks when it is full (maxmemory-policy "
                  + policy
                  + "), and a lock would then have two holders",
              "set it to noeviction"));
    }
    return risks;
  }
}
