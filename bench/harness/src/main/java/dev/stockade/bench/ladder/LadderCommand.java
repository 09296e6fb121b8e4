package dev.stockade.bench.ladder;

import dev.stockade.bench.lab.Answers;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Machine;
import dev.stockade.bench.lab.Positive;
import dev.stockade.bench.lab.RedisServer;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.report.Page;
import dev.stockade.bench.report.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs every rung through every trial, and prints one table. */
@Command(
    name = "ladder",
    description = "Puts the classic lock designs and Stockade through crowds and faults.",
    showDefaultValues = true)
public final class LadderCommand implements Callable<Integer> {
  /** Without faults, the locks get a lease that nobody outlasts. */
  private static final Duration AMPLE_LEASE = Duration.ofSeconds(30);

  @Parameters(paramLabel = "RUNG", description = "Any of ${COMPLETION-CANDIDATES}; all by default.")
  private List<Rung> chosen = new ArrayList<>();

  @Option(
      names = "--lease-millis",
      converter = Positive.class,
      description = "How long a lock lasts in the faults. Raise it on a slow machine.")
  private int leaseMillis = 1000;

  @Option(
      names = "--seconds",
      converter = Positive.class,
      description = "How long each rung's rate is measured.")
  private int seconds = 2;

  @Option(
      names = "--warm-up",
      converter = Positive.class,
      description = "Seconds of load on new instances before any rate counts.")
  private int warmUpSeconds = 15;

  @Option(names = "--write", description = "Rewrite the table in docs/why-not-a-lock.md.")
  private boolean write;

  @CommandLine.Spec private CommandLine.Model.@Nullable CommandSpec spec;

  private record Calm(Outcome crowd, double soldPerSecond) {}

  @Override
  public Integer call() throws IOException {
    if (write && !chosen.isEmpty()) {
      throw new CommandLine.ParameterException(
          Objects.requireNonNull(spec).commandLine(),
          "--write needs the whole table, so name no rung");
    }
    Machine.warnIfBusy();
    Table table =
        new Table(
            "Design",
            "Crowd",
            "Instance killed",
            "Stalled before its write",
            "Stalled before its release",
            "Failover",
            "Sold/s");
    Stream.of(Rung.values())
        .filter(rung -> chosen.isEmpty() || chosen.contains(rung))
        .collect(Collectors.groupingBy(Rung::program, TreeMap::new, Collectors.toList()))
        .forEach((program, rungs) -> climb(program, rungs, table));
    String command =
        String.format(
            Locale.ROOT,
            "./dev ladder --lease-millis %d --seconds %d --warm-up %d",
            leaseMillis,
            seconds,
            warmUpSeconds);
    String markdown = table.markdown() + "\n" + Machine.caption(command);
    System.out.print("\n" + markdown);
    if (write) {
      new Page(Path.of("docs/why-not-a-lock.md")).rewrite("ladder", markdown);
    }
    return 0;
  }

  private void climb(Rung.Program program, List<Rung> rungs, Table table) {
    List<Calm> calm = withoutFaults(program, rungs);
    // No speed is measured here, and without the optimising compiler a killed JVM is back sooner.
    try (Lab lab = new Lab("-XX:TieredStopAtLevel=1")) {
      Rig rig = new Rig(lab, program, Duration.ofMillis(leaseMillis));
      for (int i = 0; i < rungs.size(); i++) {
        Rung rung = rungs.get(i);
        System.err.println(rung + ": faults");
        String write = Trial.run(rig, rung, Trial::stallBeforeWrite).describe();
        String release =
            rung.locksInRedis
                ? Trial.run(rig, rung, Trial::stallBeforeRelease).describe()
                : "no such step";
        String failover = Trial.run(rig, rung, Trial::failOverToLaggingReplica).describe();
        String killed = Trial.run(rig, rung, Trial::killMidPurchase).describe();
        table.add(
            rung.title,
            calm.get(i).crowd.describe(),
            killed,
            write,
            release,
            failover,
            Table.whole(calm.get(i).soldPerSecond));
      }
    }
  }

  /** Straight to Redis, since a link would tax the designs that make the most round trips. */
  private List<Calm> withoutFaults(Rung.Program program, List<Rung> rungs) {
    try (Lab lab = new Lab()) {
      RedisServer redis = RedisServer.start(lab);
      RedisServer.start(lab).follow(redis.port());
      redis.awaitReplica();
      List<Service> services = program.startTwo(lab, redis.port(), redis.port(), AMPLE_LEASE);
      Function<Rung, List<Seller>> instances =
          rung -> services.stream().map(service -> rung.on(service, redis)).toList();
      System.err.println(rungs.get(0) + ": warming up");
      load(instances.apply(rungs.get(0)), warmUpSeconds);
      List<Calm> results = new ArrayList<>();
      for (Rung rung : rungs) {
        System.err.println(rung + ": crowd and rate");
        List<Seller> sellers = instances.apply(rung);
        results.add(
            new Calm(crowd(sellers), load(sellers, seconds).expectOnly(201).perSecond(201)));
      }
      return results;
    }
  }

  private static Outcome crowd(List<Seller> instances) {
    Sale sale = Sale.of(Trial.STOCK);
    instances.get(0).open(sale);
    try (Crowd crowd = new Crowd(sale)) {
      crowd.send(Trial.BUYERS, instances);
      return crowd.outcome(AMPLE_LEASE);
    }
  }

  private static Answers load(List<Seller> instances, int seconds) {
    Sale sale = Sale.endless();
    instances.get(0).open(sale);
    return Wrk.purchases(Crowd.CONNECTIONS, seconds).run(instances, sale);
  }
}
