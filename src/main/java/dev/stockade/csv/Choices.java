package dev.stockade.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.inventory.InvalidInputException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

/**
 * What a user says about a stock file, where the file does not say it.
 *
 * @param headings the heading of each column that the user named
 * @param where conditions of the form {@code Location=Main}
 * @param encoding of a file that has no byte order mark
 */
public record Choices(Map<Column, String> headings, List<String> where, Charset encoding) {
  public static final String WHERE = "where";
  public static final String ENCODING = "encoding";

  /** In place of a heading for the names, to take none. */
  private static final String NO_NAMES = "none";

  public static final Choices NONE = new Choices(Map.of(), List.of(), UTF_8);

  private static final int MOST_CONDITIONS = 100;

  public Choices {
    if (where.size() > MOST_CONDITIONS) {
      throw new InvalidInputException(WHERE, "may be given at most " + MOST_CONDITIONS + " times");
    }
    for (String condition : where) {
      if (condition.indexOf('=') < 1) {
        throw new InvalidInputException(
            WHERE, "must be a heading and a value, such as Location=Main");
      }
    }
  }

  boolean switchesOff(Column column) {
    return column == Column.NAME && NO_NAMES.equalsIgnoreCase(headings.get(column));
  }

  public static Charset encodingNamed(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException unknown) {
      throw new InvalidInputException(ENCODING, "must name one such as UTF-8 or windows-1252");
    }
  }
}
