package dev.stockade.bench.speed;

import dev.stockade.bench.report.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Samples of entrants that took turns, so that a noisy minute falls on all of them. */
final class Rounds<E, S> {
  private final List<Map.Entry<E, S>> samples = new ArrayList<>();

  /** Each round starts with a different entrant. */
  Rounds(int rounds, List<E> entrants, Function<E, S> turn) {
    List<E> order = new ArrayList<>(entrants);
    for (int round = 1; round <= rounds; round++) {
      System.err.println("  round " + round + " of " + rounds);
      order.forEach(entrant -> samples.add(Map.entry(entrant, turn.apply(entrant))));
      Collections.rotate(order, -1);
    }
  }

  double median(E entrant, ToDoubleFunction<S> figure) {
    double[] sorted = sorted(entrant, figure);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  double ratio(E entrant, E other, ToDoubleFunction<S> figure) {
    return median(entrant, figure) / median(other, figure);
  }

  /** The worst and the best round. */
  String range(E entrant, ToDoubleFunction<S> figure) {
    double[] sorted = sorted(entrant, figure);
    return Table.whole(sorted[0]) + " to " + Table.whole(sorted[sorted.length - 1]);
  }

  private double[] sorted(E entrant, ToDoubleFunction<S> figure) {
    return samples.stream()
        .filter(sample -> sample.getKey().equals(entrant))
        .map(Map.Entry::getValue)
        .mapToDouble(figure)
        .sorted()
        .toArray();
  }
}
