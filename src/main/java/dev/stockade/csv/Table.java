package dev.stockade.csv;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The table in a stock file: its header, and the rows below it. */
final class Table {
  /** An export has several rows for each item that it sells: images, locations, translations. */
  private static final int MAX_ROWS = 100_000;

  private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2},\\d{3}");

  private final String text;
  private final char separator;
  private final Header header;
  private final Dialect dialect;
  private final Map<Column, Integer> positions;
  private final Filter filter;
  private final BitSet filledColumns = new BitSet();

  Table(String text, char separator, Layout layout, Choices choices) {
    this.text = text;
    this.separator = separator;
    header = layout.header();
    dialect = layout.dialect();
    if (header.width() > Header.MAX_COLUMNS) {
      throw header.row().refusal("there are more than " + Header.MAX_COLUMNS + " columns.");
    }
    positions = layout.positions();
    filter = new Filter(header, choices.where());
    noteFilledCells(header.row());
  }

  Header header() {
    return header;
  }

  Dialect dialect() {
    return dialect;
  }

  Filter filter() {
    return filter;
  }

  /** Parses the text anew each time, so that memory holds one row however wide they are. */
  void forEachRow(Consumer<Row> action) {
    Rows rows = new Rows(text, separator);
    int count = 0;
    for (Row row = rows.next(); row != null; row = rows.next()) {
      if (row.number() <= header.row().number()) {
        continue;
      }
      if (++count > MAX_ROWS) {
        throw row.refusal("a file has at most " + MAX_ROWS + " rows.");
      }
      if (row.width() > header.width() || splitsThousands(row)) {
        throw row.refusal(
            "it has more cells than the header, so they may have shifted."
                + " Put quotation marks around a value that contains the separator.");
      }
      noteFilledCells(row);
      action.accept(dialect.completed(row));
    }
  }

  /** What the row says in the columns that were taken. */
  Entry entry(Row row) {
    return new Entry(
        row,
        cell(row, Column.SKU),
        cell(row, Column.STOCK),
        cell(row, Column.LIMIT),
        cell(row, Column.USES));
  }

  @Nullable Integer positionOf(Column column) {
    return positions.get(column);
  }

  /** The columns that complete a name. A column of names that the user chose is taken as it is. */
  List<Integer> variantColumns() {
    Integer name = positions.get(Column.NAME);
    boolean isTheShops = name != null && dialect.candidates(Column.NAME).contains(name);
    return isTheShops ? dialect.variantColumns() : List.of();
  }

  boolean isTaken(int position) {
    return positions.containsValue(position);
  }

  /** Whether a column was taken from one of these headings. */
  boolean takes(Column column, List<String> headings) {
    Integer position = positions.get(column);
    return position != null && header.all(headings).contains(position);
  }

  Map<Column, String> takenColumns() {
    Map<Column, String> taken = new EnumMap<>(Column.class);
    positions.forEach((column, position) -> taken.put(column, header.name(position)));
    return taken;
  }

  /** The other columns that held anything so far. */
  List<String> ignoredColumns() {
    List<Integer> variants = variantColumns();
    return filledColumns.stream()
        .filter(position -> !isTaken(position) && !variants.contains(position))
        .mapToObj(header::name)
        .toList();
  }

  private String cell(Row row, Column column) {
    Integer position = positions.get(column);
    return position == null ? "" : row.exactCell(position);
  }

  /** Extra empty cells are harmless, unless an unquoted 1,200 may have pushed them out. */
  private boolean splitsThousands(Row row) {
    int stock = requireNonNull(positions.get(Column.STOCK));
    return separator == ','
        && row.cells().size() > header.width()
        && THOUSANDS.matcher(row.cell(stock) + "," + row.cell(stock + 1)).matches();
  }

  private void noteFilledCells(Row row) {
    for (int position = row.width() - 1; position >= 0; position--) {
      if (!row.cell(position).isEmpty()) {
        filledColumns.set(position);
      }
    }
  }
}
