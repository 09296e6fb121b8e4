package dev.stockade.rush;

import io.vertx.core.json.JsonObject;

/** An instance's answer to one request. */
record Reply(String instance, int status, JsonObject body) {
  boolean isYes() {
    return status / 100 == 2;
  }

  /** The problem's code. It is empty for a yes, and for an error page of a proxy. */
  String refusal() {
    return isYes() ? "" : body.getString("code", "");
  }

  /** Whether it is a yes or a no. After any other answer, the request must be sent again. */
  boolean isFinal() {
    return isYes() || (status < 500 && !refusal().isEmpty());
  }

  /** For a tally. */
  String outcome(String ifYes) {
    return isYes() ? ifYes : refusal();
  }
}
