package dev.stockade.csv;

import static java.text.Normalizer.Form.NFKC;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A row read as headings, which are found in any letter case and with any spacing. */
final class Header {
  /** As wide as a sheet in Excel or LibreOffice. */
  static final int MAX_COLUMNS = 16_384;

  private static final Pattern SPACING = Pattern.compile("[\\s\\p{Z}_.:-]+");

  private static final Pattern ACCENTED = Pattern.compile("[\\u00A0-\\u017F]");

  private final Row row;
  private final Map<String, List<Integer>> positions = new HashMap<>();
  private final Map<String, List<Integer>> byName = new HashMap<>();

  Header(Row row) {
    this.row = row;
    for (int position = 0; position < Math.min(width(), MAX_COLUMNS); position++) {
      if (!row.cell(position).isEmpty()) {
        positions.computeIfAbsent(key(row.cell(position)), key -> new ArrayList<>()).add(position);
        byName.computeIfAbsent(name(position), name -> new ArrayList<>()).add(position);
      }
    }
  }

  Row row() {
    return row;
  }

  int width() {
    return row.cells().size();
  }

  boolean has(String heading) {
    return !positionsOf(heading).isEmpty();
  }

  /** Where any of these headings stands, from left to right. */
  List<Integer> all(List<String> headings) {
    return headings.stream()
        .flatMap(heading -> positionsOf(heading).stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** Where the first of these headings that is there at all stands. */
  @Nullable Integer first(List<String> headings) {
    return headings.stream()
        .filter(this::has)
        .map(heading -> all(List.of(heading)).get(0))
        .findFirst()
        .orElse(null);
  }

  /** The columns that a user may mean: those shown just so, or else those spelt alike. */
  List<Integer> meantBy(String name) {
    List<Integer> exact = byName.get(name);
    return exact == null ? all(List.of(name)) : exact;
  }

  /** A column's heading as it is shown, or its letter where it has none. */
  String name(int position) {
    String heading = row.cell(position);
    return heading.isEmpty() ? "column " + letters(position) : Row.abridge(heading);
  }

  List<String> names() {
    return filled().mapToObj(this::name).toList();
  }

  /** The positions that have a heading. */
  IntStream filled() {
    return positions.values().stream().flatMap(List::stream).mapToInt(at -> at).sorted();
  }

  /**
   * A heading that Excel saved in a Windows encoding has lost its accented letters, but the rest
   * still tells which it is. Missing an optional one would drop a limit without a word.
   */
  private List<Integer> positionsOf(String heading) {
    List<Integer> found = positions.get(key(heading));
    return found != null
        ? found
        : positions.getOrDefault(key(ACCENTED.matcher(heading).replaceAll("\uFFFD")), List.of());
  }

  private static String key(String heading) {
    String unspaced = Row.abridge(SPACING.matcher(heading).replaceAll(""));
    return Normalizer.normalize(unspaced, NFKC).toLowerCase(Locale.ROOT);
  }

  private static String letters(int position) {
    return (position < 26 ? "" : letters(position / 26 - 1)) + (char) ('A' + position % 26);
  }
}
