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
  private static final char[] SEPARATORS = {',', ';', '\t', '|'};

  /** Keeps a wrong separator from reading the whole file. */
  private static final int LAST_HEADER_ROW = 100;

  private final String text;
  private final Choices choices;
  private final List<InvalidInputException> unreadable = new ArrayList<>();
  private @Nullable Layout found;
  private char separator;

  /** The widest row that has one of the two columns, and the widest of all. */
  private @Nullable Layout incomplete;

  private @Nullable Row widest;

  HeaderSearch(String text, Choices choices) {
    this.text = text;
    this.choices = choices;
    for (int i = 0; found == null && i < SEPARATORS.length; i++) {
      separator = SEPARATORS[i];
      found = headerAmong(new Rows(text, separator));
    }
  }

  Table table() {
    if (found == null) {
      throw likeliestCause();
    }
    return new Table(text, separator, found, choices);
  }

  /** The header's headings or, failing that, those of the row that looks most like one. */
  List<String> headings() {
    Layout best = found != null ? found : incomplete;
    if (best != null) {
      return best.header().names();
    }
    return widest == null || widest.hasUndecodedText() ? List.of() : new Header(widest).names();
  }

  private @Nullable Layout headerAmong(Rows rows) {
    try {
      for (Row row = rows.next();
          row != null && row.number() <= LAST_HEADER_ROW;
          row = rows.next()) {
        Layout layout = new Layout(new Header(row), choices);
        if (layout.has(Column.SKU) && layout.has(Column.STOCK)) {
          return layout;
        }
        remember(row, layout);
      }
    } catch (InvalidInputException refusal) {
      // Quoted cells look malformed under a wrong separator, so this is no verdict yet.
      unreadable.add(refusal);
    }
    return null;
  }

  private void remember(Row row, Layout layout) {
    if (widest == null || row.width() > widest.width()) {
      widest = row;
    }
    if ((layout.has(Column.SKU) || layout.has(Column.STOCK))
        && (incomplete == null || row.width() > incomplete.header().row().width())) {
      incomplete = layout;
    }
  }

  private InvalidInputException likeliestCause() {
    if (incomplete != null) {
      return incomplete.absence(incomplete.has(Column.SKU) ? Column.STOCK : Column.SKU);
    }
    if (widest != null && widest.hasUndecodedText()) {
      return widest.wrongEncoding();
    }
    if (unreadable.size() == SEPARATORS.length) {
      return unreadable.get(0);
    }
    return new InvalidInputException(
        "The file",
        ("has no header: one of its first %d rows must name the columns %s and %s, separated by a"
                + " comma, a semicolon, a tab or a bar. Name other headings with skuColumn and"
                + " stockColumn.")
            .formatted(LAST_HEADER_ROW, sought(Column.SKU), sought(Column.STOCK)));
  }

  private String sought(Column column) {
    String chosen = choices.headings().get(column);
    return chosen == null ? column.toString() : Row.quote(chosen);
  }
}
