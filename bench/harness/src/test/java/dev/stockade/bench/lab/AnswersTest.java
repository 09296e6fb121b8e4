package dev.stockade.bench.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import org.junit.jupiter.api.Test;

class AnswersTest {
  private static Answers answers(String statuses, int socketErrors) {
    return Answers.parse(
        "Requests/sec: 1\n{\"seconds\":2.0,\"statuses\":{"
            + statuses
            + "},\"socketErrors\":"
            + socketErrors
            + ",\"p50Millis\":1.0,\"p99Millis\":2.0}");
  }

  @Test
  void simultaneousRunsAddUp() {
    assertThat(
            answers("\"201\":10", 0).plus(answers("\"201\":30", 0)).expectOnly(201).perSecond(201))
        .isEqualTo(20);
  }

  @Test
  void aReplayASocketErrorOrSilenceFailsTheRun() {
    for (Answers bad :
        List.of(answers("\"200\":1,\"201\":10", 0), answers("\"201\":10", 1), answers("", 0))) {
      assertThatIllegalStateException().isThrownBy(() -> bad.expectOnly(201));
    }
  }
}
