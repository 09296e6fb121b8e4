package dev.stockade.bench.speed;

import dev.stockade.bench.report.Spread;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Samples of entrants that took short turns, so that a noisy moment falls on all of them. */
final class Rounds<E, S> {
  private final List<Map.Entry<E, S>> samples = new ArrayList<>();

  /** Each round starts with a different entrant. */
  Rounds(int rounds, List<E> entrants, Function<E, S> turn) {
    System.err.println("  " + rounds + " rounds");
    List<E> order = new ArrayList<>(entrants);
    for (int round = 0; round < rounds; round++) {
      order.forEach(entrant -> samples.add(Map.entry(entrant, turn.apply(entrant))));
      Collections.rotate(order, -1);
    }
  }

  /** One for each round, in order. */
  List<S> of(E entrant) {
    return samples.stream()
        .filter(sample -> sample.getKey().equals(entrant))
        .map(Map.Entry::getValue)
        .toList();
  }

  Spread spread(E entrant, ToDoubleFunction<S> figure) {
    return Spread.of(of(entrant).stream().mapToDouble(figure));
  }

  double median(E entrant, ToDoubleFunction<S> figure) {
    return spread(entrant, figure).median();
  }

  /** Divides within each round, where the machine's speed was nearly the same for both. */
  Spread ratio(E entrant, E other, ToDoubleFunction<S> figure) {
    List<S> above = of(entrant);
    List<S> below = of(other);
    return Spread.of(
        IntStream.range(0, above.size())
            .mapToDouble(
                round ->
                    figure.applyAsDouble(above.get(round))
                        / figure.applyAsDouble(below.get(round))));
  }

  /** For a table's cell, which stays empty in the row that the others are compared with. */
  String describeRatio(E entrant, E other, ToDoubleFunction<S> figure) {
    return entrant.equals(other) ? "" : ratio(entrant, other, figure).describe(2);
  }
}
