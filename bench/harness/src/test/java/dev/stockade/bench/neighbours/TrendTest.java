package dev.stockade.bench.neighbours;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendTest {
  @Test
  void aLeakIsNotFlatThoughFillingPoolsAndOneSpikeAre() {
    assertThat(isFlat(sample -> 60 + 3 * sample)).isFalse();
    assertThat(isFlat(sample -> Math.min(100, 20 * sample))).isTrue();
    assertThat(isFlat(sample -> sample == 19 ? 300 : 100)).isTrue();
  }

  private static boolean isFlat(IntToDoubleFunction mebibytes) {
    return Trend.of(IntStream.range(0, 20).mapToDouble(mebibytes).boxed().toList()).isFlat();
  }
}
