package dev.stockade.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.api.PaymentStory.Actor;
import dev.stockade.api.PaymentStory.Recipe;
import dev.stockade.testkit.Instance;
import dev.stockade.testkit.SaleApi;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the payment recipe of docs/checkout.md in every order. Orders that reach the same state have
 * the same future, so it takes every step from every state, and not each of the many whole orders.
 */
class PaymentOrdersTest {
  private static final int MOST_STORIES = 1_000;

  private final SaleApi sale = Instance.shared(0).newSale(anItemForEachStory());
  private final Set<List<Object>> reached = new HashSet<>();
  private Set<Actor> cast = EnumSet.complementOf(EnumSet.of(Actor.ERASURE));
  private int stories;

  @Test
  void theDocumentedRecipeWrongsNobody() {
    explore(Recipe.DOCUMENTED, List.of());

    assertThat(reached)
        .anyMatch(state -> state.contains("pay-1"))
        .anyMatch(state -> state.contains("pay-2"))
        .anyMatch(state -> state.contains("cancelled"));
    sale.assertConsistent();
  }

  @Test
  void anErasureAtAnyMomentSendsNoPaymentBackThatBoughtSomething() {
    cast = EnumSet.of(Actor.FIRST_PAYMENT, Actor.FIRST_PAYMENT_AGAIN, Actor.TIME, Actor.ERASURE);
    explore(Recipe.DOCUMENTED, List.of());

    reached.clear();
    assertThatThrownBy(() -> explore(Recipe.OVERLOOK_ERASURE, List.of(Actor.FIRST_PAYMENT)))
        .hasMessageContaining("goods for free");
  }

  @ParameterizedTest
  @CsvSource({
    "CANCEL_WHEN_A_PAYMENT_FAILS,   goods lost,          FAILED_PAYMENT",
    "GIVE_BACK_WITHOUT_CANCELLING,  goods for free,      TIME",
    "KEEP_WHENEVER_IT_IS_CONFIRMED, charged for nothing, FIRST_PAYMENT"
  })
  void aTemptingRecipeIsCaught(Recipe recipe, String wrong, Actor first) {
    assertThatThrownBy(() -> explore(recipe, List.of(first))).hasMessageContaining(wrong);
  }

  private void explore(Recipe recipe, List<Actor> steps) {
    explore(recipe, steps, replay(recipe, steps));
  }

  private void explore(Recipe recipe, List<Actor> steps, PaymentStory story) {
    if (!reached.add(judge(story, steps))) {
      return;
    }
    List<Actor> choices = story.unfinished();
    for (int i = 0; i < choices.size(); i++) {
      // A step cannot be taken back, so every choice but the first needs the story told anew.
      PaymentStory branch = i == 0 ? story : replay(recipe, steps);
      branch.step(choices.get(i));
      explore(recipe, Stream.concat(steps.stream(), Stream.of(choices.get(i))).toList(), branch);
    }
  }

  private PaymentStory replay(Recipe recipe, List<Actor> steps) {
    PaymentStory story = new PaymentStory(sale, Integer.toString(stories++), recipe, cast);
    steps.forEach(story::step);
    return story;
  }

  private static String anItemForEachStory() {
    return IntStream.range(0, MOST_STORIES)
        .mapToObj(sku -> "{'sku':'" + sku + "','stock':1}")
        .collect(Collectors.joining(",", "{'items':[", "]}"));
  }

  private static List<Object> judge(PaymentStory story, List<Actor> steps) {
    try {
      return story.judge();
    } catch (AssertionError wrong) {
      throw new AssertionError("After " + steps + ": " + wrong.getMessage(), wrong);
    }
  }
}
