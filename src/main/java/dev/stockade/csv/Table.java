package dev.stockade.csv;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The table in a stock file: its header, and the rows below it. */
final class Table {
  /** As wide as a sheet in Excel or LibreOffice. */
  private static final int MAX_COLUMNS = 16_384;

  private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");

  private final Row header;
  private final Rows rows;
  private final Map<Column, Integer> positions = new EnumMap<>(Column.class);
  private final BitSet filledColumns = new BitSet();

  Table(Row header, Rows rows) {
    this.header = header;
    this.rows = rows;
    if (header.cells().size() > MAX_COLUMNS) {
      throw header.refusal("there are more than " + MAX_COLUMNS + " columns.");
    }
    noteFilledCells(header);
    for (int position = 0; position < header.cells().size(); position++) {
      Column column = Column.named(header.cell(position));
      Integer earlier = column == null ? null : positions.putIfAbsent(column, position);
      if (earlier != null) {
        throw header.refusal(
            "both %s and %s could be the %s column. Rename or remove one."
                .formatted(
                    Row.quote(header.cell(earlier)), Row.quote(header.cell(position)), column));
      }
    }
  }

  /** The next row that is not empty, or null at the end. */
  @Nullable Row next() {
    Row row = rows.next();
    if (row == null) {
      return null;
    }
    if (row.width() > header.cells().size() || splitsThousands(row)) {
      throw row.refusal(
          "it has more cells than the header, so they may have shifted."
              + " Put quotation marks around a value that contains the separator.");
    }
    noteFilledCells(row);
    return row;
  }

  /** The row's text in a column; empty where the table has no such column. */
  String cell(Row row, Column column) {
    Integer position = positions.get(column);
    return position == null ? "" : row.cell(position);
  }

  /** The other columns that held anything so far, by heading, or by letter where there is none. */
  List<String> ignoredColumns() {
    return filledColumns.stream()
        .filter(position -> !positions.containsValue(position))
        .mapToObj(
            position ->
                header.cell(position).isEmpty()
                    ? "column " + letters(position)
                    : Row.abridge(header.cell(position)))
        .toList();
  }

  /** Extra empty cells are harmless, unless an unquoted 1,200 may have pushed them out. */
  private boolean splitsThousands(Row row) {
    int stock = requireNonNull(positions.get(Column.STOCK));
    return rows.separator() == ','
        && row.cells().size() > header.cells().size()
        && THOUSANDS.matcher(row.cell(stock) + "," + row.cell(stock + 1)).matches();
  }

  private void noteFilledCells(Row row) {
    for (int position = row.width() - 1; position >= 0; position--) {
      if (!row.cell(position).isEmpty()) {
        filledColumns.set(position);
      }
    }
  }

  private static String letters(int position) {
    return (position < 26 ? "" : letters(position / 26 - 1)) + (char) ('A' + position % 26);
  }
}
