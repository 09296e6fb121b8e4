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
  private long number;

  Rows(String text, char separator) {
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
      if (row.width() > 0) {
        return row;
      }
    }
    return null;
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
}
