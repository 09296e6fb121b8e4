package dev.stockade.csv;

import static java.text.Normalizer.Form.NFKC;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import java.text.Normalizer;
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

  private static final Pattern SCIENTIFIC =
      Pattern.compile("(?<first>\\d)(?:[.,](?<rest>\\d+))?[eE]\\+?(?<power>\\d\\d?)");

  /** As Chinese and Japanese input methods type them. */
  private static final Pattern FULL_WIDTH_DIGIT = Pattern.compile("[０-９]");

  private WholeNumbers() {}

  static long read(String field, String text, long min, long max) {
    if (text.isEmpty()) {
      throw new InvalidInputException(field, "is empty.");
    }
    String cell = field + " " + Row.quote(text);
    if (text.length() > MAX_LENGTH) {
      throw notWhole(cell);
    }
    String plain =
        FULL_WIDTH_DIGIT
            .matcher(text)
            .replaceAll(digit -> Normalizer.normalize(digit.group(), NFKC));
    return Limits.wholeNumber(cell, digitsOf(cell, plain), min, max);
  }

  private static String digitsOf(String cell, String text) {
    if (AMBIGUOUS.matcher(text).matches()) {
      throw new InvalidInputException(
          cell, "could have a thousands separator or decimals. Write it with digits alone.");
    }
    Matcher scientific = SCIENTIFIC.matcher(text);
    if (scientific.matches()) {
      String rest = requireNonNullElse(scientific.group("rest"), "");
      int power = Integer.parseInt(scientific.group("power"));
      // 1.20E+02 shows every digit of 120, but 1.23E+04 may stand for 12,345.
      if (rest.length() < power) {
        throw new InvalidInputException(cell, "may have been rounded. Write it with digits alone.");
      }
      if (!rest.substring(power).matches("0*")) {
        throw notWhole(cell);
      }
      return scientific.group("first") + rest.substring(0, power);
    }
    Matcher number = WHOLE.matcher(text);
    if (!number.matches()) {
      throw notWhole(cell);
    }
    return number.group("sign") + number.group("digits").replaceAll("\\D", "");
  }

  private static InvalidInputException notWhole(String cell) {
    return new InvalidInputException(cell, "is not a whole number.");
  }
}
