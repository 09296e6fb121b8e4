package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Build;
import dev.stockade.bench.lab.Positive;
import dev.stockade.bench.lab.Wrk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the benchmark measures, and for how long. */
final class Settings {
  static final int CONNECTIONS = 256;

  @Option(
      names = "--rounds",
      converter = Positive.class,
      description = "How often each contender takes its turn.")
  int rounds = 3;

  @Option(names = "--seconds", converter = Positive.class, description = "The length of a turn.")
  int seconds = 3;

  @Option(
      names = "--warm-up",
      converter = Positive.class,
      description =
          "Seconds of load before a route counts. A new JVM gets twice as long, Spring's four times.")
  int warmUpSeconds = 10;

  @Option(
      names = "--purchases",
      converter = Positive.class,
      description =
          "How many purchases the old sale has in large-sales. It is read at half of that.")
  int purchases = 2_000_000;

  @Option(
      names = "--holds",
      converter = Positive.class,
      description = "How many holds fall due together in upkeep.")
  int holds = 100_000;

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
      description = "Another build of Stockade, as one more contender in selling.")
  @Nullable Path against;

  Build build() {
    return Build.CURRENT.with(jvmOptions.toArray(String[]::new));
  }

  /** The options that repeat this run. */
  String asOptions() {
    StringJoiner options = new StringJoiner(" ");
    options.add("--rounds " + rounds).add("--seconds " + seconds).add("--warm-up " + warmUpSeconds);
    jvmOptions.forEach(option -> options.add("--jvm-option=" + option));
    return options.toString();
  }

  Wrk turn() {
    return Wrk.purchases(CONNECTIONS, seconds);
  }

  <E, S> Rounds<E, S> alternate(List<E> entrants, Function<E, S> turn) {
    return new Rounds<>(rounds, entrants, turn);
  }
}
