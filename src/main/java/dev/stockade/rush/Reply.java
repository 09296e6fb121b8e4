package dev.stockade.rush;

import io.vertx.core.buffer.Buffer;

/**
 * A yes or a no.
 *
 * @param refusal the problem's code, or empty for a yes
 */
record Reply(String instance, String refusal, Buffer body) {
  boolean isYes() {
    return refusal.isEmpty();
  }

  /** For a tally. */
  String outcome(String ifYes) {
    return isYes() ? ifYes : refusal;
  }
}
