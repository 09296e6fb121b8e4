package dev.stockade.fairness;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Ends the replay at the event under way. */
final class Unfair extends RuntimeException {
  private Unfair(String reason) {
    super(reason, null, false, false);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among the dependencies.
  static Unfair because(String reason, @Nullable Object... facts) {
    return new Unfair(String.format(Locale.ROOT, reason, facts));
  }

  static void require(boolean obeyed, String reason, @Nullable Object... facts) {
    if (!obeyed) {
      throw because(reason, facts);
    }
  }
}
