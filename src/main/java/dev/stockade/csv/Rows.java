package dev.stockade.csv;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** The rows of a text that are not empty, read one at a time with one separator. */
final class Rows {
  private final Iterator<CSVRecord> records;
  private final char separator;
  private long number;
  private boolean undecoded;

  Rows(String text, char separator) {
    this.separator = separator;
    // Empty lines are records here, because a spreadsheet numbers them too.
    CSVFormat format =
        CSVFormat.RFC4180.builder().setDelimiter(separator).setIgnoreSurroundingSpaces(true).get();
    try {
      records = CSVParser.parse(text, format).iterator();
    } catch (IOException impossibleForAString) {
      throw new UncheckedIOException(impossibleForAString);
    }
  }

  @Nullable Row next() {
    while (hasNextRecord()) {
      Row row = new Row(number, Arrays.asList(records.next().values()));
      undecoded = row.cells().stream().anyMatch(Rows::isUndecoded);
      if (undecoded) {
        throw row.refusal("the text is not UTF-8. Save the file as \"CSV UTF-8\".");
      }
      if (row.width() > 0) {
        return row;
      }
    }
    return null;
  }

  char separator() {
    return separator;
  }

  /** Whether the last row was refused for its bytes, which no other separator would cure. */
  boolean metUndecodedText() {
    return undecoded;
  }

  private boolean hasNextRecord() {
    number++;
    try {
      return records.hasNext();
    } catch (UncheckedIOException malformed) {
      throw Row.refusal(
          number,
          "a cell opens with a quotation mark but does not end with one."
              + " Inside a quoted cell, write a quotation mark twice.");
    }
  }

  /** Decoding turns bad bytes into U+FFFD, and UTF-16 or a workbook leaves NULs. */
  private static boolean isUndecoded(String cell) {
    return cell.indexOf('\uFFFD') >= 0 || cell.indexOf('\0') >= 0;
  }
}
