package dev.stockade.http.route;

import dev.stockade.inventory.Limits;

/** Reads an Idempotency-Key, so that a header and a batch's {@code key} name the same request. */
public final class IdempotencyKey {
  public static final String HEADER = "Idempotency-Key";

  private IdempotencyKey() {}

  /** The key may be bare, or in double quotes as its specification has it. */
  public static String parse(String sent) {
    String key = sent.trim();
    if (key.length() >= 2 && key.startsWith("\"") && key.endsWith("\"")) {
      key = key.substring(1, key.length() - 1).replaceAll("\\\\([\"\\\\])", "$1");
    }
    return Limits.text(HEADER, key);
  }
}
