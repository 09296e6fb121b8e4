package dev.stockade.bench.speed;

import dev.stockade.bench.lab.Positive;
import dev.stockade.bench.lab.Wrk;
import java.util.List;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** How long the benchmark measures. */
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
  int warmUpSeconds = 5;

  @Option(
      names = "--purchases",
      converter = Positive.class,
      description = "How many purchases the old sale has in large-sales.")
  int purchases = 2_000_000;

  @Option(
      names = "--holds",
      converter = Positive.class,
      description = "How many holds fall due together in upkeep.")
  int holds = 100_000;

  Wrk turn() {
    return Wrk.purchases(CONNECTIONS, seconds);
  }

  <E, S> Rounds<E, S> alternate(List<E> entrants, Function<E, S> turn) {
    return new Rounds<>(rounds, entrants, turn);
  }
}
