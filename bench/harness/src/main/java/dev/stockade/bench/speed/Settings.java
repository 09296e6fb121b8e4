package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Positive;
import dev.stockade.bench.lab.Wrk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the benchmark measures, and for how long. */
final class Settings {
  static final int CONNECTIONS = 256;

  @Option(
      names = "--rounds",
      converter = Positive.class,
      description =
          "How often each contender takes its turn. Scenarios with long turns have half as many.")
  int rounds = 5;

  @Option(names = "--seconds", converter = Positive.class, description = "The length of a turn.")
  int seconds = 1;

  @Option(
      names = "--warm-up",
      converter = Positive.class,
      description = "The most seconds for which a JVM is loaded before it counts.")
  private int warmUpSeconds = 60;

  @Option(
      names = "--operations",
      converter = Positive.class,
      description =
          "How many operations a turn has in redis-cost. It also sizes hard-queues, alternatives, public-joins and many-sales.")
  int operations = 10_000;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "ROW",
      description =
          "Some of one scenario's rows. redis-cost has plain, identities, lone, refusal, confirm, join, poll, turn, expiry and bytes. hard-queues has first-turn, wide-carts, restock and equal-carts.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--purchases",
      converter = Positive.class,
      description = "How many purchases are read in reading, and copied in sink.")
  int purchases = 200_000;

  @Option(
      names = "--holds",
      converter = Positive.class,
      description = "How many holds fall due together in expiry.")
  int holds = 100_000;

  @Option(
      names = "--crowd",
      converter = Positive.class,
      description = "How many buyers join the big drop, and how many purchases are migrated.")
  int crowd = 1_000_000;

  @Option(
      names = "--rate",
      converter = Positive.class,
      description = "Purchases a second in latency.")
  int rate = 5_000;

  @Option(
      names = "--jvm-option",
      paramLabel = "OPTION",
      description = "For Stockade's JVM alone, such as --jvm-option=-Xmn256m. May be repeated.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--no-spring", description = "Leave Spring out of selling and durable.")
  boolean noSpring;

  @Option(
      names = "--against",
      paramLabel = "JAR",
      description = "Another build of Stockade, in the released jar's place.")
  private Path against = Build.RELEASED.jar();

  @Option(names = "--jar", description = "The build of Stockade to measure.")
  private Path jar = Build.CURRENT.jar();

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec = CommandSpec.create();

  Build build() {
    return new Build(jar, List.copyOf(jvmOptions));
  }

  Build released() {
    return new Build(against, List.of());
  }

  /** Whether a run has the whole tables, and the jars that docs/performance.md speaks of. */
  boolean isPublishable() {
    return only.isEmpty()
        && !noSpring
        && jar.equals(Build.CURRENT.jar())
        && against.equals(Build.RELEASED.jar());
  }

  /** For scenarios whose turns are long or many. */
  int fewerRounds() {
    return (rounds + 1) / 2;
  }

  /** The options that repeat this run, each after a space. */
  String asOptions() {
    return spec.commandLine().getParseResult().matchedOptions().stream()
        .distinct()
        .filter(option -> option.arity().max() > 0)
        .flatMap(
            option ->
                option.originalStringValues().stream()
                    .map(value -> " " + option.longestName() + "=" + value))
        .collect(Collectors.joining());
  }

  WarmUp warmUp() {
    return new WarmUp(Duration.ofSeconds(warmUpSeconds));
  }

  Wrk turn() {
    return Wrk.purchases(CONNECTIONS, seconds);
  }

  <E, S> Rounds<E, S> alternate(List<E> entrants, Function<E, S> turn) {
    return new Rounds<>(rounds, entrants, turn);
  }
}
