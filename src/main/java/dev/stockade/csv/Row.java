package dev.stockade.csv;

import dev.stockade.inventory.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A row of a file, with the number that a spreadsheet shows beside it. */
record Row(long number, List<String> cells) {
  private static final int QUOTED_CHARACTERS = 64;
  private static final int LISTED = 12;
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  /** The cell's text without the spaces around it; empty where the row is too short. */
  String cell(int column) {
    if (column >= cells.size()) {
      return "";
    }
    String text = cells.get(column);
    int start = 0;
    int end = text.length();
    while (start < end && isSpace(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /**
   * A cell that decides something, and so must be what its author wrote. A description in another
   * encoding does no harm.
   */
  String exactCell(int column) {
    String text = cell(column);
    if (isUndecoded(text)) {
      throw wrongEncoding();
    }
    return text;
  }

  /** This row, with another's cells in those of some columns that it leaves empty. */
  Row withGapsFrom(Row other, List<Integer> columns) {
    List<String> filled = new ArrayList<>(cells);
    for (int column : columns) {
      if (column < filled.size() && cell(column).isEmpty()) {
        filled.set(column, other.cell(column));
      }
    }
    return new Row(number, filled);
  }

  boolean hasUndecodedText() {
    return cells.stream().anyMatch(Row::isUndecoded);
  }

  InvalidInputException wrongEncoding() {
    return refusal(
        "the text is not UTF-8. Save the file as \"CSV UTF-8\", or name its encoding,"
            + " as in encoding=windows-1252.");
  }

  /** How many cells there are, up to the last one with something in it. */
  int width() {
    int width = cells.size();
    while (width > 0 && cell(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  InvalidInputException refusal(String cause) {
    return refusal(number, cause);
  }

  static InvalidInputException refusal(long number, String cause) {
    return new InvalidInputException("Row " + number + ":", cause);
  }

  /** How a message names one of this row's cells. */
  String field(Column column) {
    return field(number, column);
  }

  static String field(long number, Column column) {
    return "Row " + number + ": " + column;
  }

  static String quote(String text) {
    return '"' + abridge(text) + '"';
  }

  /** A cell's text as a message or a terminal shows it: short, and on one line. */
  static String abridge(String text) {
    boolean cut = text.codePointCount(0, text.length()) > QUOTED_CHARACTERS;
    String shown =
        cut ? text.substring(0, text.offsetByCodePoints(0, QUOTED_CHARACTERS)) + "…" : text;
    return CONTROL.matcher(shown).replaceAll(" ");
  }

  /** The first few of some names, for a message. */
  static String some(List<String> names) {
    return names.size() <= LISTED
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, LISTED)) + " and " + (names.size() - LISTED) + " more";
  }

  /** Decoding turns bad bytes into U+FFFD, and unmarked UTF-16 or a workbook leaves NULs. */
  static boolean isUndecoded(String cell) {
    return cell.indexOf('\uFFFD') >= 0 || cell.indexOf('\0') >= 0;
  }

  /**
   * Unlike {@link String#strip}, this counts the no-break and zero-width spaces that come with
   * pasted text.
   */
  private static boolean isSpace(char character) {
    return Character.isWhitespace(character)
        || Character.isSpaceChar(character)
        || character == '\u200B'
        || character == '\uFEFF';
  }
}
