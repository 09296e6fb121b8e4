package dev.stockade.bench.ladder;

import dev.stockade.bench.lab.Answers;
import dev.stockade.bench.lab.Lab;
import dev.stockade.bench.lab.Machine;
import dev.stockade.bench.lab.Positive;
import dev.stockade.bench.lab.Sale;
import dev.stockade.bench.lab.Seller;
import dev.stockade.bench.lab.Service;
import dev.stockade.bench.lab.Store;
import dev.stockade.bench.lab.Wrk;
import dev.stockade.bench.ladder.Scoreboard.Calm;
import dev.stockade.bench.ladder.Scoreboard.Faults;
import dev.stockade.bench.report.Page;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs every rung through every trial, prints one table, and fails if the manual's differs. */
@Command(
    name = "ladder",
    description = "Puts the classic lock designs and Stockade through crowds and faults.",
    showDefaultValues = true)
public final class LadderCommand implements Callable<Integer> {
  private static final Page PAGE = new Page(Path.of("docs/why-not-a-lock.md"));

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
      description =
          "Seconds of load on new instances before any rate counts; Spring's get twice as long.")
  private int warmUpSeconds = 8;

  @Option(names = "--write", description = "Rewrite the rungs' rows in docs/why-not-a-lock.md.")
  private boolean write;

  @Override
  public Integer call() throws IOException {
    Machine.warnIfBusy();
    List<Rung> rungs =
        Stream.of(Rung.values()).filter(rung -> chosen.isEmpty() || chosen.contains(rung)).toList();
    Scoreboard board = new Scoreboard();
    rungs.stream()
        .collect(Collectors.groupingBy(Rung::program, TreeMap::new, Collectors.toList()))
        .forEach((program, itsRungs) -> climb(program, itsRungs, board));

    String caption = Machine.caption(command());
    System.out.print("\n" + board.markdown(caption));
    List<Rung> failed = rungs.stream().filter(rung -> !board.has(rung)).toList();
    if (!failed.isEmpty()) {
      System.err.println("Failed: " + failed + ". Name rungs to run only those again.");
    }
    List<Rung> departing = board.departingFrom(PAGE);
    if (!departing.isEmpty()) {
      System.err.println("Not as the table in " + PAGE.file() + " says: " + departing + ".");
    } else if (write) {
      board.write(PAGE, caption);
    }
    return failed.isEmpty() && departing.isEmpty() ? 0 : 1;
  }

  private String command() {
    return String.format(
        Locale.ROOT,
        "./dev ladder %s--lease-millis %d --seconds %d --warm-up %d",
        chosen.stream().map(rung -> rung + " ").collect(Collectors.joining()),
        leaseMillis,
        seconds,
        warmUpSeconds);
  }

  private void climb(Rung.Program program, List<Rung> rungs, Scoreboard board) {
    Map<Rung, Calm> calm = tryEach(rungs, Lab::new, lab -> withoutFaults(lab, program));
    // No speed is measured here, and without the optimising compiler a killed JVM is back sooner.
    tryEach(
            calm.keySet(),
            () -> new Lab("-XX:TieredStopAtLevel=1"),
            lab -> withFaults(lab, program))
        .forEach((rung, faults) -> board.add(rung, Objects.requireNonNull(calm.get(rung)), faults));
  }

  /** The rungs share one set-up until one of them fails. That one is left out of the results. */
  private static <R> Map<Rung, R> tryEach(
      Collection<Rung> rungs, Supplier<Lab> newLab, Function<Lab, Function<Rung, R>> setUp) {
    Map<Rung, R> results = new EnumMap<>(Rung.class);
    Deque<Rung> left = new ArrayDeque<>(rungs);
    while (!left.isEmpty()) {
      Lab lab = newLab.get();
      try {
        for (Function<Rung, R> trials = setUp.apply(lab); !left.isEmpty(); left.remove()) {
          results.put(left.element(), trials.apply(left.element()));
        }
      } catch (RuntimeException e) {
        System.err.println(left.remove() + " failed: " + e + "\n" + lab.complaints());
      } finally {
        lab.close();
      }
    }
    return results;
  }

  private Function<Rung, Faults> withFaults(Lab lab, Rung.Program program) {
    Rig rig = new Rig(lab, program, Duration.ofMillis(leaseMillis));
    return rung -> {
      System.err.println(rung + ": faults");
      Outcome write = Trial.run(rig, rung, Trial::stallBeforeWrite);
      Outcome release = rung.locksInRedis ? Trial.run(rig, rung, Trial::stallBeforeRelease) : null;
      Outcome failover = Trial.run(rig, rung, Trial::failOverToLaggingReplica);
      return new Faults(Trial.run(rig, rung, Trial::killMidPurchase), write, release, failover);
    };
  }

  /** Straight to the store, since a link would tax the designs that make the most round trips. */
  private Function<Rung, Calm> withoutFaults(Lab lab, Rung.Program program) {
    Store store = program.startStore(lab);
    store.replicate(lab);
    List<Service> services = program.startTwo(lab, store.port(), store.port(), AMPLE_LEASE);
    Function<Rung, List<Seller>> instances =
        rung -> services.stream().map(service -> rung.on(service, store)).toList();
    System.err.println("warming up");
    if (program == Rung.Program.SPRING) {
      // Between them, these two run nearly all the library code that any rung does.
      load(instances.apply(Rung.LUA), warmUpSeconds);
      load(instances.apply(Rung.REDISSON), warmUpSeconds);
    } else {
      Rung only = program == Rung.Program.POSTGRES ? Rung.SKIP_LOCKED : Rung.STOCKADE;
      load(instances.apply(only), warmUpSeconds);
    }
    return rung -> {
      System.err.println(rung + ": crowd and rate");
      List<Seller> sellers = instances.apply(rung);
      Outcome crowd = crowd(sellers);
      return new Calm(crowd, load(sellers, seconds).expectOnly(201).perSecond(201));
    };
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
