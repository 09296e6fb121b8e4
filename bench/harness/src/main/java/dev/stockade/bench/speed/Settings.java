package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Positive;
import dev.stockade.bench.lab.Wrk;
import java.nio.file.Path;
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
          "How often each contender takes its turn. Scenarios with long turns have a third as many.")
  int rounds = 15;

  @Option(names = "--seconds", converter = Positive.class, description = "The length of a turn.")
  int seconds = 1;

  @Option(
      names = "--warm-up",
      converter = Positive.class,
      description =
          "Seconds of load before a route counts. A new JVM gets twice as long, Spring's four times.")
  int warmUpSeconds = 8;

  @Option(
      names = "--purchases",
      converter = Positive.class,
      description =
          "How many purchases the old sale has in large-sales. It is read at half of that.")
  int purchases = 2_000_000;

  @Option(
      names = "--holds",
      converter = Positive.class,
      description = "How many holds fall due together in expiry.")
  int holds = 100_000;

  @Option(
      names = "--crowd",
      converter = Positive.class,
      description = "How many buyers join the big drop. reading reads a tenth as many purchases.")
  int crowd = 1_000_000;

  @Option(
      names = "--rate",
      converter = Positive.class,
      description = "Purchases a second in fixed-rate.")
  int rate = 10_000;

  @Option(
      names = "--jvm-option",
      paramLabel = "OPTION",
      description = "For Stockade's JVM alone, such as --jvm-option=-Xmn256m. May be repeated.")
  private List<String> jvmOptions = new ArrayList<>();

  @Option(names = "--no-spring", description = "Leave Spring's routes out of selling.")
  boolean noSpring;

  @Option(
      names = "--against",
      paramLabel = "JAR",
      description = "Another build of Stockade, in the released jar's place.")
  private Path against = Build.RELEASED.jar();

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec = CommandSpec.create();

  Build build() {
    return Build.CURRENT.with(jvmOptions.toArray(String[]::new));
  }

  Build released() {
    return new Build(against, List.of());
  }

  /** For scenarios whose turns are long or many. */
  int fewerRounds() {
    return Math.max(1, rounds / 3);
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

  Wrk turn() {
    return Wrk.purchases(CONNECTIONS, seconds);
  }

  <E, S> Rounds<E, S> alternate(List<E> entrants, Function<E, S> turn) {
    return new Rounds<>(rounds, entrants, turn);
  }
}
