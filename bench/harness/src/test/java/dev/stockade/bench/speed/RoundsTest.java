package dev.stockade.bench.speed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.bench.report.Spread;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class RoundsTest {
  @Test
  void entrantsAlternateAndAreDividedWithinEachRound() {
    // The turns go a b, b a, a b. The ratio of the two medians would be 1.
    Iterator<Double> rates = List.of(10.0, 5.0, 100.0, 200.0, 100.0, 400.0).iterator();
    Rounds<String, Double> rounds = new Rounds<>(3, List.of("a", "b"), entrant -> rates.next());

    assertThat(rounds.of("a")).containsExactly(10.0, 200.0, 100.0);
    assertThat(rounds.ratio("a", "b", Double::doubleValue)).isEqualTo(new Spread(1.125, 2, 2));
  }
}
