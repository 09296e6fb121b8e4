package dev.stockade.csv;

import dev.stockade.inventory.InvalidInputException;
import dev.stockade.inventory.Limits;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The locations that a stock file has, for the user to choose one with {@code where}.
 *
 * @param column the heading of the column that names them
 * @param names in the file's order, including those that {@code where} leaves out
 */
public record Locations(String column, List<String> names) {
  static final List<String> HEADINGS = List.of("Location", "source_code", "Warehouse");

  private static final int MOST_NAMES = 1_000;

  /** Null if the table has no such column. */
  static @Nullable Locations in(Table table) {
    Integer position = table.header().first(HEADINGS);
    if (position == null) {
      return null;
    }
    Set<String> names = new LinkedHashSet<>();
    try {
      table.forEachRow(
          row -> {
            String name = row.cell(position);
            if (!name.isEmpty()
                && name.length() <= Limits.TEXT_LENGTH
                && names.size() < MOST_NAMES) {
              names.add(name);
            }
          });
    } catch (InvalidInputException badRow) {
      // Reading the items reports it. The locations above it can still be offered.
    }
    return new Locations(table.header().name(position), List.copyOf(names));
  }
}
