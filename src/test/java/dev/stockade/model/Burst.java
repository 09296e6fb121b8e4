package dev.stockade.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.model.Expected.Refused;
import io.vertx.core.json.JsonObject;
import java.util.ArrayList;
import java.util.List;

/**
 * Orders that were sent at once, and so shared calls to Redis. They must have been answered as if
 * one after the other: the feed gives the order of those that were taken, and each refusal must be
 * right at some point between them.
 */
final class Burst {
  record Exchange(JsonObject order, Expected answer) {}

  private Burst() {}

  static void explain(ModelSale model, List<Exchange> exchanges) {
    List<Exchange> unexplained = new ArrayList<>(exchanges);
    unexplained.removeIf(each -> isRefusedSo(model, each));
    for (JsonObject event : List.copyOf(model.feed.unexplained())) {
      String id = event.getJsonObject("purchase").getString("id");
      Exchange taken =
          unexplained.stream()
              .filter(each -> id.equals(each.answer.body().getString("id")))
              .findFirst()
              .orElseThrow(() -> new AssertionError("Nobody was told of " + event));
      assertThat(taken.answer).isEqualTo(model.buy(taken.order, null, taken.answer.body()));
      unexplained.remove(taken);
      unexplained.removeIf(each -> isRefusedSo(model, each));
    }
    assertThat(unexplained).as("answers that were right at no point").isEmpty();
  }

  private static boolean isRefusedSo(ModelSale model, Exchange exchange) {
    try {
      model.checkout.admit(exchange.order);
      return false;
    } catch (Refused refused) {
      return refused.answer().equals(exchange.answer);
    }
  }
}
