package dev.stockade.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.faults.Books.Entry;
import dev.stockade.faults.Checker.Violation;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Shows that each of the fault suite's checks can fail. */
class CheckerTest {
  private static final Entry HELD = new Entry("k", false);
  private static final Entry CONFIRMED = new Entry("k", true);

  @Test
  void acceptsDoubtsThatRetriesSettled() {
    assertThat(check(order(answers(503, 504, 0, 200), answers(504, 200)), CONFIRMED)).isEmpty();
    assertThat(check(order(answers(504, 409), answers()))).isEmpty();
  }

  @Test
  void catchesLosses() {
    assertThat(check(order(answers(201), answers()))).containsOnly(Violation.PURCHASE_LOST);
    assertThat(check(order(answers(201), answers(200)), HELD)).containsOnly(Violation.CONFIRM_LOST);
  }

  @Test
  void catchesARefusalThatTookEffect() {
    assertThat(check(order(answers(503), answers()), HELD))
        .containsOnly(Violation.REFUSAL_TOOK_EFFECT, Violation.STRANDED);
    assertThat(check(order(answers(503, 200), answers()), HELD))
        .containsOnly(Violation.REFUSAL_TOOK_EFFECT);
    assertThat(check(order(answers(201), answers(503)), CONFIRMED))
        .containsOnly(Violation.REFUSAL_TOOK_EFFECT);
  }

  @Test
  void catchesAKeyThatBoughtTwice() {
    List<Attempt> twoTokens =
        List.of(new Attempt(0, 201, "a", 0, 0), new Attempt(1, 201, "b", 0, 0));

    assertThat(check(order(twoTokens, answers()), HELD)).containsOnly(Violation.BOUGHT_TWICE);
    assertThat(check(order(answers(504, 201), answers()), HELD, HELD))
        .containsOnly(Violation.BOUGHT_TWICE, Violation.OVERSOLD, Violation.STRANDED);
  }

  @Test
  void catchesAnAnswerOutsideTheContract() {
    assertThat(check(order(answers(500), answers()))).containsOnly(Violation.UNEXPECTED_ANSWER);
  }

  @Test
  void catchesARewrittenFeedAndAFailedAudit() {
    Books books = new Books(List.of(), List.of(JsonObject.of("seq", 1, "at", "later")), 0, false);

    assertThat(Checker.check(1, List.of(), List.of(JsonObject.of("seq", 1, "at", "first")), books))
        .containsOnlyKeys(Violation.EVENT_TAKEN_BACK, Violation.AUDIT_FAILED);
  }

  private static Set<Violation> check(Order order, Entry... stored) {
    Books books = new Books(List.of(stored), List.of(), stored.length, true);
    return Checker.check(1, List.of(order), List.of(), books).keySet();
  }

  private static Order order(List<Attempt> buys, List<Attempt> confirms) {
    return new Order("k", 1, buys, confirms);
  }

  private static List<Attempt> answers(int... statuses) {
    return IntStream.of(statuses).mapToObj(status -> new Attempt(0, status, "t", 0, 0)).toList();
  }
}
