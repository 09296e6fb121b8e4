package dev.stockade.csv;

import dev.stockade.inventory.InvalidInputException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the table below any title. The separator is not guessed from counts: it is the one under
 * which some row is a header.
 */
final class HeaderSearch {
  private static final char[] SEPARATORS = {',', ';', '\t'};

  /** Keeps a wrong separator from reading the whole file. */
  private static final int LAST_HEADER_ROW = 100;

  private final List<InvalidInputException> unreadable = new ArrayList<>();
  private @Nullable Row withoutStock;
  private @Nullable InvalidInputException notUtf8;

  private HeaderSearch() {}

  static Table findTable(String text) {
    HeaderSearch search = new HeaderSearch();
    for (char separator : SEPARATORS) {
      Rows rows = new Rows(text, separator);
      Row header = search.headerAmong(rows);
      if (header != null) {
        return new Table(header, rows);
      }
    }
    throw search.likeliestCause();
  }

  private @Nullable Row headerAmong(Rows rows) {
    try {
      for (Row row = rows.next();
          row != null && row.number() <= LAST_HEADER_ROW;
          row = rows.next()) {
        if (names(row, Column.SKU)) {
          if (names(row, Column.STOCK)) {
            return row;
          }
          withoutStock = row;
        }
      }
    } catch (InvalidInputException refusal) {
      if (rows.metUndecodedText()) {
        notUtf8 = refusal;
      }
      // Quoted cells look malformed under a wrong separator, so this is no verdict yet.
      unreadable.add(refusal);
    }
    return null;
  }

  private InvalidInputException likeliestCause() {
    if (withoutStock != null) {
      return withoutStock.refusal("the header has no column named stock, quantity or qty.");
    }
    if (notUtf8 != null) {
      return notUtf8;
    }
    if (unreadable.size() == SEPARATORS.length) {
      return unreadable.get(0);
    }
    return new InvalidInputException(
        "The file",
        "has no header: one of its first %d rows must name the columns sku and stock,"
                .formatted(LAST_HEADER_ROW)
            + " separated by a comma, a semicolon or a tab.");
  }

  private static boolean names(Row row, Column column) {
    return row.cells().stream().anyMatch(cell -> !cell.isEmpty() && Column.named(cell) == column);
  }
}
