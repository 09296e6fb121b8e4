package dev.stockade.http.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AdmissionSlotsTest {
  private final AdmissionSlots slots = new AdmissionSlots(1_000);

  @Test
  void oneSaleGetsEverySlotAndQuietOnesShareATenthMore() {
    assertThat(admitted(i -> "hot")).isEqualTo(1_000);
    assertThat(admitted(i -> "second")).isEqualTo(50);
    assertThat(admitted(i -> "quiet-" + i)).isEqualTo(50);
  }

  private long admitted(IntFunction<String> saleOfRequest) {
    return IntStream.range(0, 2_000).mapToObj(saleOfRequest).filter(slots::enter).count();
  }
}
