package dev.stockade.faults;

/**
 * One request, as its client saw it.
 *
 * @param status 0 when no answer came
 * @param token the purchase's, where the answer had one
 * @param start by {@link System#nanoTime}, as is {@code end}
 */
record Attempt(int instance, int status, String token, long start, long end) {
  static final int NO_ANSWER = 0;

  boolean isAcknowledged() {
    return status == 200 || status == 201;
  }

  boolean isInDoubt() {
    return status == NO_ANSWER || status == 504;
  }

  boolean isUnavailable() {
    return status == 503;
  }
}
