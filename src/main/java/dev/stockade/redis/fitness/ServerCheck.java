package dev.stockade.redis.fitness;

import dev.stockade.redis.connection.Connection;
import dev.stockade.redis.connection.ErrorReply;
import dev.stockade.redis.connection.Info;
import dev.stockade.redis.replication.OnlineReplica;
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
 * @param awaitsReplica whether every write waits for a replica, even while none is online
 */
public record ServerCheck(
    boolean cluster,
    WaitReplicas waitReplicas,
    DurabilityRequirement durability,
    boolean awaitsReplica) {
  private static final String OR_ALLOW = ", or pass --allow-volatile-redis to accept the risk";
  private static final String FLAGGED_SCRIPT = "#!lua flags=no-writes\nreturn redis.call('TIME')";

  /** What a server said of itself, and what is wrong with it. */
  public record Report(Info info, Persistence persistence, List<Finding> findings) {
    /** Whether a full server would drop keys that have a TTL. A sale's keys have none. */
    public boolean evictsExpiringKeys() {
      return ServerCheck.evictsExpiringKeys(info);
    }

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
                    .map(findings -> new Report(new Info(""), Persistence.UNKNOWN, findings)));
  }

  /** Looks again at what can change while a connection lasts, such as settings and replicas. */
  public Future<Report> rerun(Connection server, Report last) {
    return Info.ask(server).compose(info -> assess(server, info, last.persistence()));
  }

  private Future<Report> examine(Connection server, Info info) {
    List<Future<List<Finding>>> trials =
        objection(info).isPresent()
            ? List.of()
            : needs(info).stream().map(need -> tryOut(server, need)).toList();
    return Future.all(trials)
        .compose(tried -> assess(server, info, Persistence.NO_FILE))
        .map(
            report -> {
              Stream<Finding> lacks = trials.stream().flatMap(trial -> trial.result().stream());
              List<Finding> all = Stream.concat(lacks, report.findings().stream()).toList();
              return new Report(info, report.persistence(), all);
            });
  }

  private Future<Report> assess(Connection server, Info info, Persistence before) {
    Optional<Finding> objection = objection(info);
    return objection.isPresent()
        ? Future.succeededFuture(new Report(info, before, List.of(objection.get())))
        : Persistence.of(server, info, before)
            .map(persistence -> new Report(info, persistence, risks(info, persistence)));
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

  private List<Need> needs(Info info) {
    List<Need> needs = new ArrayList<>();
    needs.add(new Need("TIME", Request.cmd(Command.TIME), "allow it, or use a server that has it"));
    needs.add(
        new Need(
            "Lua scripts with flags",
            Request.cmd(Command.EVAL, FLAGGED_SCRIPT, 0),
            "allow EVAL and EVALSHA, or use Redis 7.0 or later, or Valkey"));
    boolean waits =
        waitReplicas.equals(WaitReplicas.AUTO)
            ? awaitsReplica || hasReplica(info)
            : !waitReplicas.equals(WaitReplicas.NONE);
    if (waits) {
      needs.add(
          new Need(
              "WAIT",
              Request.cmd(Command.WAIT, 0, 1),
              "allow it, or pass --wait-replicas 0 and accept that a failover can lose recent sales"));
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
    // Only this trial script names no key, so such a server runs all the real ones.
    if (error.wantsKeys()) {
      return Future.succeededFuture(List.of());
    }
    // A server that is busy or wants a password lacks nothing.
    Finding finding =
        List.of("BUSY", "LOADING", "NOAUTH").contains(error.kind())
            ? ErrorRemedies.explain(error)
            : Finding.failure("it does not run " + name + " (" + error.line() + ")", remedy);
    return Future.succeededFuture(List.of(finding));
  }

  private List<Finding> risks(Info info, Persistence persistence) {
    List<Finding> risks = new ArrayList<>();
    crashRisk(persistence, awaitsReplica || hasReplica(info)).ifPresent(risks::add);
    if (waitReplicas.equals(WaitReplicas.NONE) && hasReplica(info)) {
      risks.add(
          Finding.warning(
              "has replicas but --wait-replicas is 0, so a failover can lose recent sales",
              "leave that flag out"));
    }
    if (evictsExpiringKeys(info)) {
      boolean allowed = durability == DurabilityRequirement.OPTIONAL;
      risks.add(
          Finding.warning(
              "can evict held locks when it is full (maxmemory-policy %s), %s"
                  .formatted(
                      info.field("maxmemory_policy"),
                      allowed
                          ? "and a lock would then have two holders"
                          : "so it is used for sales but not for locks"),
              "set it to noeviction" + (allowed ? "" : OR_ALLOW)));
    }
    return risks;
  }

  private Optional<Finding> crashRisk(Persistence persistence, boolean replicated) {
    if (persistence == Persistence.ALWAYS) {
      return Optional.empty();
    }
    String text = persistence.text();
    String remedy =
        switch (persistence) {
          case UNKNOWN -> "make sure that it is always, or grant +config|get to its ACL user";
          case PAUSED_BY_REWRITES -> "set no-appendfsync-on-rewrite no";
          default -> "set appendonly yes and appendfsync always";
        };
    if (replicated) {
      return Optional.of(
          Finding.warning(
              text + ", so after a crash it must stay down until a replica has taken over",
              remedy));
    }
    text += ", and has no replica, so a crash can lose sales and sell their units again";
    remedy += ", or give it a replica";
    return Optional.of(
        durability == DurabilityRequirement.OPTIONAL || persistence == Persistence.UNKNOWN
            ? Finding.warning(text, remedy)
            : Finding.failure("it " + text, remedy + OR_ALLOW));
  }

  private static boolean hasReplica(Info info) {
    return !OnlineReplica.listedIn(info).isEmpty();
  }

  private static boolean evictsExpiringKeys(Info info) {
    return info.field("maxmemory_policy").startsWith("volatile")
        && !info.field("maxmemory").equals("0");
  }
}
