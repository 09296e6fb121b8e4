package dev.stockade.csv;

import static java.text.Normalizer.Form.NFKC;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one column's whole numbers as a spreadsheet of any locale writes them, and never guesses.
 */
final class WholeNumbers {
  /** Far longer than any count. The pattern recurses, so it must not see a huge cell. */
  private static final int MAX_LENGTH = 40;

  /** One thousand in some countries, and one in others. */
  private static final Pattern AMBIGUOUS =
      Pattern.compile("(?<whole>[+-]?[1-9]\\d{0,2})(?<mark>[.,])(?<rest>\\d{3})");

  /** Unless it is ambiguous, a number whose last mark occurs once has decimals. */
  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?\\d[\\d,'’\\p{Zs}]*\\.\\d+|[+-]?\\d[\\d.'’\\p{Zs}]*,\\d+");

  /** Digits, perhaps in groups of three, then perhaps another mark and a fraction of zeros. */
  private static final Pattern WHOLE =
      Pattern.compile(
          "(?<sign>[+-]?)"
              + "(?<digits>\\d+|[1-9]\\d{0,2}(?<mark>[.,'’\\p{Zs}])\\d{3}(?:\\k<mark>\\d{3})*)"
              + "(?:(?!\\k<mark>)[.,]0+)?");

  private static final Pattern SCIENTIFIC =
      Pattern.compile("(?<first>\\d)(?:[.,](?<rest>\\d+))?[eE]\\+?(?<power>\\d\\d?)");

  /** How Java and Python print a decimal zero that has many places. */
  private static final Pattern SCALED_ZERO = Pattern.compile("0[eE]-\\d\\d?");

  /** As Chinese and Japanese input methods type them. */
  private static final Pattern FULL_WIDTH = Pattern.compile("[０-９．，＋－]");

  private final Set<Character> decimalMarks = new HashSet<>();
  private final Set<Character> groupMarks = new HashSet<>();

  /** Learns from one cell what the column's marks mean: 0.000 shows that 12.000 is twelve. */
  void survey(String cell) {
    String text = cell.length() > MAX_LENGTH ? "" : withPlainDigits(cell);
    int last = Math.max(text.lastIndexOf('.'), text.lastIndexOf(','));
    if (last < 0 || AMBIGUOUS.matcher(text).matches()) {
      return;
    }
    if (DECIMAL.matcher(text).matches() || SCIENTIFIC.matcher(text).matches()) {
      decimalMarks.add(text.charAt(last));
    }
    Matcher number = WHOLE.matcher(text);
    if (number.matches() && number.group("mark") != null) {
      groupMarks.add(number.group("mark").charAt(0));
    }
  }

  long read(String field, String text, long min, long max) {
    if (text.isEmpty()) {
      throw new InvalidInputException(field, "is empty.");
    }
    String cell = field + " " + Row.quote(text);
    if (text.length() > MAX_LENGTH) {
      throw notWhole(cell);
    }
    return Limits.wholeNumber(cell, digitsOf(cell, withPlainDigits(text)), min, max);
  }

  private static String withPlainDigits(String text) {
    return FULL_WIDTH.matcher(text).replaceAll(digit -> Normalizer.normalize(digit.group(), NFKC));
  }

  private String digitsOf(String cell, String text) {
    Matcher ambiguous = AMBIGUOUS.matcher(text);
    if (ambiguous.matches()) {
      return settled(cell, ambiguous);
    }
    if (SCALED_ZERO.matcher(text).matches()) {
      return "0";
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

  private String settled(String cell, Matcher ambiguous) {
    String whole = ambiguous.group("whole");
    String rest = ambiguous.group("rest");
    char mark = ambiguous.group("mark").charAt(0);
    if (!decimalMarks.equals(Set.of(mark)) || groupMarks.contains(mark)) {
      String small = new BigDecimal(whole + "." + rest).stripTrailingZeros().toPlainString();
      throw new InvalidInputException(
          cell,
          "could have a thousands separator or decimals, and so be %s or %s."
                  .formatted(whole + rest, small)
              + " Write it with digits alone.");
    }
    if (!rest.equals("000")) {
      throw notWhole(cell);
    }
    return whole;
  }

  private static InvalidInputException notWhole(String cell) {
    return new InvalidInputException(cell, "is not a whole number.");
  }
}
