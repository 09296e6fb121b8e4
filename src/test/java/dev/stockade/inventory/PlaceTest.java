package dev.stockade.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  @ParameterizedTest
  @ValueSource(longs = {1, 5, 6, 29, 60, 179, 600})
  void nobodyIsToldToSleepThroughMuchOfATurnWhileTheSaleIsOpenOrPaused(long turn) {
    for (Rules rules : List.of(turnsOf(turn), turnsOf(turn).with(Rule.PAUSED, true))) {
      for (Long ahead : Arrays.asList(null, 0L, 1L, 9_999L, 10_000L, 1_000_000L)) {
        long most = Math.max(1, Math.min(30, turn / (ahead != null && ahead < 10_000 ? 6 : 3)));
        assertThat(List.of(poll(ahead, 0, rules), poll(ahead, 1, rules), poll(ahead, 5_000, rules)))
            .as("with %s ahead in a sale that is %s", ahead, rules.stateAt(NOW))
            .allSatisfy(seconds -> assertThat(seconds).isBetween(1L, most));
      }
    }
  }

  @Test
  void thoseFarBackAndThoseNotYetDrawnAskHalfAsOften() {
    Rules paused = turnsOf(30).with(Rule.PAUSED, true);

    assertThat(poll(9_999L, 0, paused)).isEqualTo(5);
    assertThat(poll(10_000L, 0, paused)).isEqualTo(10);
    assertThat(poll(null, 0, paused)).isEqualTo(10);
  }

  @Test
  void theBoundCountsFromTheOpening() {
    assertThat(poll(0L, 1, turnsOf(6).with(Rule.OPENS_AT, NOW.plusSeconds(3_600)))).isEqualTo(20);
    assertThat(poll(0L, 1, turnsOf(6).with(Rule.OPENS_AT, NOW.plusSeconds(3)))).isEqualTo(3);
  }

  @Test
  void aTurnThatIsConfirmedAtOnceCannotBeMissed() {
    assertThat(poll(5L, 0, turnsOf(0))).isEqualTo(30);
  }

  private static Rules turnsOf(long seconds) {
    return Rules.DEFAULTS.with(Rule.QUEUE, true).with(Rule.TURN_SECONDS, seconds);
  }

  private static long poll(Long ahead, long left, Rules rules) {
    return Place.of(ahead, left, left == 0, rules, NOW).pollSeconds();
  }
}
