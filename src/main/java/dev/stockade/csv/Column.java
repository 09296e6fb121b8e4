package dev.stockade.csv;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns that a stock file can have. */
enum Column {
  SKU("sku", "sku"),
  STOCK("stock", "stock", "quantity", "qty"),
  LIMIT("limit per buyer", "limitperbuyer");

  private static final Pattern SPACING = Pattern.compile("[\\s\\p{Z}_.:-]+");

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> spellings;

  Column(String title, String... spellings) {
    this.title = title;
    this.spellings = List.of(spellings);
  }

  /** The column that a heading names, in any letter case and with any spacing. */
  static @Nullable Column named(String heading) {
    String spelling = SPACING.matcher(heading).replaceAll("").toLowerCase(Locale.ROOT);
    for (Column column : values()) {
      if (column.spellings.contains(spelling)) {
        return column;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return title;
  }
}
