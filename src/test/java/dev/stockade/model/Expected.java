package dev.stockade.model;

import io.vertx.core.json.JsonObject;
import java.util.Set;

/** The answer that the contract calls for. A problem's wording is left out. */
record Expected(int status, JsonObject body) {
  /** Ends an operation of the model, which must have changed nothing by then. */
  static final class Refused extends RuntimeException {
    private final transient Expected answer;

    Refused(int status, String code) {
      this(status, code, JsonObject.of());
    }

    Refused(int status, String code, JsonObject facts) {
      super(code, null, false, false);
      answer = new Expected(status, JsonObject.of("status", status, "code", code).mergeIn(facts));
    }

    boolean isAny(Set<String> codes) {
      return codes.contains(getMessage());
    }

    Expected answer() {
      return answer;
    }
  }

  static Expected ok(JsonObject body) {
    return new Expected(200, body);
  }
}
