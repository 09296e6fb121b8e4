package dev.stockade.csv;

import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.SaleDefinition.Item;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * A sale's items as a spreadsheet saved them or a shop exported them. docs/stock-files.md states
 * the rules.
 *
 * @param columns the heading that was taken for each column that the file has
 */
public record StockFile(
    List<Item> items,
    Map<Column, String> columns,
    List<String> headings,
    List<String> ignoredColumns,
    @Nullable Locations locations,
    List<SkippedRow> skippedRows,
    List<String> warnings) {
  public record SkippedRow(long row, String reason) {}

  /** Excel's separator hint, which it does not count as a row. */
  private static final Pattern PREAMBLE = Pattern.compile("\\A\uFEFF?(?:sep=.\\R)?");

  /**
   * Reads a whole file, which takes too long for an event loop.
   *
   * @throws InvalidInputException with a bad row and its cause
   */
  public static StockFile read(byte[] file, Choices choices) {
    return new StockReader(search(file, choices).table()).read();
  }

  /** The headings of a file that was refused, for the user to choose from. There may be none. */
  public static List<String> headingsOf(byte[] file, Choices choices) {
    return search(file, choices).headings();
  }

  /** The locations of a file that was refused, if it has a header and a column for them. */
  public static @Nullable Locations locationsOf(byte[] file, Choices choices) {
    try {
      return Locations.in(search(file, choices).table());
    } catch (InvalidInputException noTable) {
      return null;
    }
  }

  private static HeaderSearch search(byte[] file, Choices choices) {
    // For text that is not XML, this is a reader that obeys a byte order mark.
    try (Reader text =
        XmlStreamReader.builder().setByteArray(file).setCharset(choices.encoding()).get()) {
      return new HeaderSearch(PREAMBLE.matcher(IOUtils.toString(text)).replaceFirst(""), choices);
    } catch (IOException unknownEncoding) {
      throw new InvalidInputException("The file", "is not text. Save it as \"CSV UTF-8\".");
    }
  }
}
