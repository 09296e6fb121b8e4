package dev.stockade.compat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.Set;

/** Compares a release's answer with today's, whose objects may have more members. */
final class Additions {
  // The clock moves on, and the wording of a problem is no part of the contract.
  private static final Set<String> UNCOMPARED = Set.of("now", "detail");

  private Additions() {}

  static void assertSameButForAdditions(String what, Answer released, Answer today) {
    assertThat(today.status()).as("%s: %s", what, today.body()).isEqualTo(released.status());
    compare(what + " ", released.json(), today.json());
  }

  private static void compare(String path, Object released, Object today) {
    if (released instanceof JsonObject before && today instanceof JsonObject after) {
      assertThat(after.fieldNames()).as(path).containsAll(before.fieldNames());
      before.fieldNames().stream()
          .filter(name -> !UNCOMPARED.contains(name))
          .forEach(name -> compare(path + "/" + name, before.getValue(name), after.getValue(name)));
    } else if (released instanceof JsonArray before && today instanceof JsonArray after) {
      assertThat(after).as(path).hasSameSizeAs(before);
      for (int i = 0; i < before.size(); i++) {
        compare(path + "/" + i, before.getValue(i), after.getValue(i));
      }
    } else {
      assertThat(today).as(path).isEqualTo(released);
    }
  }
}
