package dev.stockade.inventory;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compares text without regard to letter case, white space, invisible characters or Unicode form.
 */
public final class Folding {
  private static final Pattern WHITE_SPACE = Pattern.compile("\\p{IsWhite_Space}+");

  // Unicode's Default_Ignorable_Code_Point, which the JDK does not have as a property.
  private static final Pattern INVISIBLE =
      Pattern.compile(
          "[\\xad\\u034f\\u061c\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u200b-\\u200f\\u202a-\\u202e"
              + "\\u2060-\\u206f\\u3164\\ufe00-\\ufe0f\\ufeff\\uffa0\\ufff0-\\ufff8\\x{1bca0}-\\x{1bca3}"
              + "\\x{1d173}-\\x{1d17a}\\x{e0000}-\\x{e0fff}]+");

  private Folding() {}

  /** Stored hashes of identities depend on this, so it must never change. */
  public static String fold(String text) {
    if (isAscii(text)) {
      return text.replace(" ", "").toLowerCase(Locale.ROOT);
    }
    // Through upper case, so that ß meets SS, and ς meets σ whatever follows it.
    String cased =
        nfkc(INVISIBLE.matcher(text).replaceAll(""))
            .toLowerCase(Locale.ROOT)
            .toUpperCase(Locale.ROOT);
    return nfkc(WHITE_SPACE.matcher(cased).replaceAll("").toLowerCase(Locale.ROOT));
  }

  /** Whether a text folds to another. A search asks this of millions, nearly all of them ASCII. */
  public static boolean foldsTo(@Nullable String text, String folded) {
    if (text == null) {
      return false;
    }
    return isAscii(text) ? asciiFoldsTo(text, folded) : fold(text).equals(folded);
  }

  private static boolean asciiFoldsTo(String text, String folded) {
    int matched = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c != ' '
          && (matched == folded.length() || Character.toLowerCase(c) != folded.charAt(matched++))) {
        return false;
      }
    }
    return matched == folded.length();
  }

  private static String nfkc(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }

  private static boolean isAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }
}
