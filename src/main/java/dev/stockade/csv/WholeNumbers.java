package dev.stockade.csv;

import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a whole number as a spreadsheet of any locale writes it, and never guesses. */
final class WholeNumbers {
  /** Far longer than any count. The pattern recurses, so it must not see a huge cell. */
  private static final int MAX_LENGTH = 40;

  /** One thousand in some countries, and one in others. */
  private static final Pattern AMBIGUOUS = Pattern.compile("[+-]?[1-9]\\d{0,2}[.,]\\d{3}");

  /** Digits, perhaps in groups of three, then perhaps another mark and a fraction of zeros. */
  private static final Pattern WHOLE =
      Pattern.compile(
          "(?<sign>[+-]?)"
              + "(?<digits>\\d+|[1-9]\\d{0,2}(?<mark>[.,'’\\p{Zs}])\\d{3}(?:\\k<mark>\\d{3})*)"
              + "(?:(?!\\k<mark>)[.,]0+)?");

  private WholeNumbers() {}

  static long read(String field, String text, long min, long max) {
    if (text.isEmpty()) {
      throw new InvalidInputException(field, "is empty.");
    }
    String cell = field + " " + Row.quote(text);
    if (AMBIGUOUS.matcher(text).matches()) {
      throw new InvalidInputException(
          cell, "could have a thousands separator or decimals. Write it with digits alone.");
    }
    Matcher number = WHOLE.matcher(text);
    if (text.length() > MAX_LENGTH || !number.matches()) {
      throw new InvalidInputException(cell, "is not a whole number.");
    }
    String digits = number.group("sign") + number.group("digits").replaceAll("\\D", "");
    return Limits.wholeNumber(cell, digits, min, max);
  }
}
