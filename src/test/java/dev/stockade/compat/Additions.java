package dev.stockade.compat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.testkit.Answer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** All that today's answers may add to the release's, for a sale that uses nothing new. */
final class Additions {
  /** Each new member, and the value that it must have in the object that it was added to. */
  private static final Map<String, Function<JsonObject, Object>> MEMBERS =
      Map.of(
          "heldAt", purchase -> purchase.getValue("createdAt"),
          "queue", sale -> null,
          "presaleOpensAt", sale -> null,
          "limitCountsRefunded", sale -> false,
          "wanted", item -> 0,
          "obtainable", item -> item.getValue("available"),
          "uses", item -> new JsonArray());

  /** The clock moves on, and the wording of a problem is no part of the contract. */
  private static final Set<String> UNCOMPARED = Set.of("now", "detail");

  private Additions() {}

  static void assertSameButForAdditions(String what, Answer released, Answer today) {
    assertThat(today.status()).as("%s: %s", what, today.body()).isEqualTo(released.status());
    compare(what + " ", released.json(), today.json());
  }

  private static void compare(String path, Object released, Object today) {
    if (released instanceof JsonObject before && today instanceof JsonObject after) {
      compareObjects(path, before, after);
    } else if (released instanceof JsonArray before && today instanceof JsonArray after) {
      assertThat(after).as(path).hasSameSizeAs(before);
      for (int i = 0; i < before.size(); i++) {
        compare(path + "/" + i, before.getValue(i), after.getValue(i));
      }
    } else {
      assertThat(today).as(path).isEqualTo(released);
    }
  }

  private static void compareObjects(String path, JsonObject released, JsonObject today) {
    assertThat(today.fieldNames()).as(path).containsAll(released.fieldNames());
    Set<String> compared = new HashSet<>(today.fieldNames());
    compared.removeAll(UNCOMPARED);
    for (String name : compared) {
      String member = path + "/" + name;
      Object expected =
          released.containsKey(name)
              ? released.getValue(name)
              : Objects.requireNonNull(MEMBERS.get(name), member + " is new").apply(released);
      compare(member, expected, today.getValue(name));
    }
  }
}
