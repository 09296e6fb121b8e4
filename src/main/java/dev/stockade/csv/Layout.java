package dev.stockade.csv;

import dev.stockade.inventory.InvalidInputException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Which shop wrote a header, and which of its columns hold what. */
final class Layout {
  private final Header header;
  private final Choices choices;
  private final Dialect dialect;

  Layout(Header header, Choices choices) {
    this.header = header;
    this.choices = choices;
    dialect = Dialect.of(header);
  }

  Header header() {
    return header;
  }

  Dialect dialect() {
    return dialect;
  }

  boolean has(Column column) {
    return !candidates(column).isEmpty();
  }

  /** Refuses a header in which a column is missing, or could be one of several. */
  Map<Column, Integer> positions() {
    Map<Column, Integer> positions = new EnumMap<>(Column.class);
    for (Column column : Column.values()) {
      if (choices.switchesOff(column)) {
        continue;
      }
      List<Integer> candidates = candidates(column);
      // A sale works without names, so a second column of them is no reason to refuse a file.
      if (candidates.size() > 1 && column != Column.NAME) {
        throw ambiguity(column, candidates);
      }
      if (!candidates.isEmpty()) {
        positions.put(column, candidates.get(0));
      } else if (column == Column.SKU
          || column == Column.STOCK
          || choices.headings().containsKey(column)) {
        throw absence(column);
      }
    }
    return positions;
  }

  InvalidInputException absence(Column column) {
    if (header.row().hasUndecodedText()) {
      return header.row().wrongEncoding();
    }
    String chosen = choices.headings().get(column);
    String cause =
        chosen != null
            ? "%s, which %s names.".formatted(Row.quote(chosen), column.parameter())
            : "%s. %s"
                .formatted(
                    column == Column.STOCK ? "stock, quantity or qty" : column,
                    dialect.adviceWithout(column));
    return header
        .row()
        .refusal(
            "the header has no column named "
                + cause
                + " It has "
                + Row.some(header.names())
                + ".");
  }

  private List<Integer> candidates(Column column) {
    String chosen = choices.headings().get(column);
    if (chosen != null) {
      return header.meantBy(chosen);
    }
    List<Integer> plain = header.all(column.headings());
    return plain.isEmpty() ? dialect.candidates(column) : plain;
  }

  private InvalidInputException ambiguity(Column column, List<Integer> candidates) {
    List<String> names = candidates.stream().map(at -> Row.quote(header.name(at))).toList();
    String which =
        names.size() == 2 ? "both " + String.join(" and ", names) : "each of " + Row.some(names);
    String cure =
        Column.CHOOSABLE.contains(column) && names.stream().distinct().count() > 1
            ? "Name one with " + column.parameter() + "."
            : "Rename or remove one.";
    return header.row().refusal("%s could be the %s column. %s".formatted(which, column, cure));
  }
}
