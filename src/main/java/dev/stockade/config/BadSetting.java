package dev.stockade.config;

import java.util.Locale;
import java.util.function.Function;

/** A flag or environment variable whose value cannot be used. It ends the program with status 2. */
public final class BadSetting extends RuntimeException {
  /** The cause must not quote a value that could be a secret. */
  public BadSetting(String flag, String cause) {
    super(flag + " (" + variableOf(flag) + ") " + cause, null, false, false);
  }

  /** The environment variable that stands for a flag. */
  public static String variableOf(String flag) {
    return "STOCKADE_" + flag.replaceFirst("^-+", "").replace('-', '_').toUpperCase(Locale.ROOT);
  }

  public static int requireRange(String flag, int value, int min, int max) {
    if (value < min || value > max) {
      throw new BadSetting(flag, "must be from " + min + " to " + max);
    }
    return value;
  }

  /** Applies a parser that explains itself with {@link IllegalArgumentException}. */
  public static <T> T parse(String flag, String text, Function<String, T> parser) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new BadSetting(flag, String.valueOf(e.getMessage()));
    }
  }
}
