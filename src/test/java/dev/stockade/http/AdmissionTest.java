package dev.stockade.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.metrics.Metrics;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AdmissionTest {
  @AutoClose private final Metrics metrics = new Metrics();
  private final Admission admission = new Admission(1_000, metrics);

  @Test
  void oneSaleGetsEveryPlaceAndQuietOnesShareATenthMore() {
    assertThat(admitted(i -> "hot")).isEqualTo(1_000);
    assertThat(admitted(i -> "second")).isEqualTo(50);
    assertThat(admitted(i -> "quiet-" + i)).isEqualTo(50);
  }

  private long admitted(IntFunction<String> saleOfRequest) {
    return IntStream.range(0, 2_000).mapToObj(saleOfRequest).filter(admission::enter).count();
  }
}
